#include "gui/theme/look.h"

#include "gui/theme/icon.h"
#include "gui/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QIODevice>
#include <QPalette>
#include <QPointer>
#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <QVariant>
#include <QWidget>
#include <optional>
#include <utility>

namespace impulselab {
namespace {

constexpr const char* ownMagnification = "magnification";
constexpr int textPixels = 13;

std::optional<Look> applied;

struct Follower {
    QPointer<QWidget> widget;
    std::function<void()> restyle;
};

QList<Follower>& followers() {
    static QList<Follower> all;
    all.removeIf([](const Follower& follower) { return follower.widget.isNull(); });
    return all;
}

void tellFollowers() {
    for (const Follower& follower : QList(followers())) {
        if (!follower.widget.isNull()) {
            follower.restyle();
        }
    }
}

QString styleSheet(double magnification) {
    QFile file(":/resources/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"@paper", theme::paper()},
        {"@panel", theme::panel()},
        {"@ink", theme::ink()},
        {"@softInk", theme::softInk()},
        {"@rule", theme::rule()},
        {"@wash", theme::accentWash()},
        {"@accent", theme::accent()},
        {"@right", theme::colourOf(Meaning::Gap)},
        {"@wrong", theme::colourOf(Meaning::Impulse)}};
    for (const auto& [name, colour] : colours) {
        sheet.replace(name, colour.name());
    }

    static const QRegularExpression length(R"(\d+(?=px))");
    QString scaled;
    qsizetype taken = 0;
    for (const QRegularExpressionMatch& match : length.globalMatch(sheet)) {
        scaled +=
            sheet.mid(taken, match.capturedStart() - taken) +
            QString::number(std::max(1, qRound(match.captured().toInt() * magnification - 0.01)));
        taken = match.capturedEnd();
    }
    return scaled + sheet.mid(taken);
}

QPalette widgetPalette() {
    using namespace theme;
    QPalette palette(ink(), panel(), paper(), softInk(), rule(), ink(), paper(), paper(), panel());
    palette.setColor(QPalette::Highlight, accent());
    palette.setColor(QPalette::HighlightedText, paper());
    palette.setColor(QPalette::PlaceholderText, softInk());
    palette.setColor(QPalette::AlternateBase, panel());
    palette.setColor(QPalette::Link, accent());
    for (const QPalette::ColorRole role :
         {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, faded(ink()));
    }
    return palette;
}

} // namespace

const Look& currentLook() {
    static constexpr Look usual;
    return applied ? *applied : usual;
}

void applyLook(const Look& look) {
    if (applied == look) {
        return;
    }
    if (!std::exchange(applied, look)) {
        QApplication::setStyle("Fusion");
        QApplication::setWindowIcon(iconNamed("impulselab"));
    }
    theme::use(look.theme);
    qApp->setStyleSheet({}); // Replacing one sheet by another is many times slower.
    QApplication::setPalette(widgetPalette());
    QApplication::setFont(theme::textFont(qRound(textPixels * look.textSize)));
    qApp->setStyleSheet(styleSheet(look.textSize));
    tellFollowers();
}

WithoutStyleSheet::WithoutStyleSheet() {
    qApp->setStyleSheet({});
}

WithoutStyleSheet::~WithoutStyleSheet() {
    qApp->setStyleSheet(styleSheet(currentLook().textSize));
    tellFollowers();
}

void magnify(QWidget& window, double factor) {
    if (window.property(ownMagnification) != factor) {
        window.setProperty(ownMagnification, factor);
        window.setStyleSheet(styleSheet(factor));
        tellFollowers();
    }
}

double magnificationOf(const QWidget& widget) {
    const QVariant own = widget.window()->property(ownMagnification);
    return own.isValid() ? own.toDouble() : currentLook().textSize;
}

double magnificationOfScene(const QWidget& view) {
    constexpr double leastHeight = 220;
    return std::min(magnificationOf(view), std::max(1.0, view.height() / leastHeight));
}

int magnified(int pixels, const QWidget& widget) {
    return qRound(pixels * magnificationOf(widget));
}

void followLook(QWidget* widget, const std::function<void()>& restyle) {
    followers().append({widget, restyle});
    restyle();
}

} // namespace impulselab
