#include "gui/theme/look.h"
#include "gui/user/translations.h"
#include "gui/user/user_folder.h"
#include "gui/widgets/shortcut_sheet.h"
#include "lessons/reading/built_in.h"
#include "tests/support/checks.h"
#include "tests/support/layout_faults.h"
#include "tests/support/scenes.h"

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QKeySequence>
#include <QLabel>
#include <QLibraryInfo>
#include <QLocale>
#include <QMenu>
#include <QProcess>
#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <QScopeGuard>
#include <QSplitter>
#include <QTabBar>
#include <QTemporaryDir>
#include <QTest>
#include <QWidget>
#include <algorithm>
#include <functional>

using namespace impulselab;
using namespace impulselab::test;

namespace {

/// As WCAG 2 defines it.
double contrastOf(const QColor& first, const QColor& second) {
    const auto luminance = [](const QColor& colour) {
        const auto linear = [](double value) {
            return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
               0.0722 * linear(colour.blueF());
    };
    const auto [dark, light] = std::minmax({luminance(first), luminance(second)});
    return (light + 0.05) / (dark + 0.05);
}

/// Set LOOK_PICTURES to a folder, to see what was checked.
QString faultsOnTour(WindowDriver& user, QSize size,
                     const std::function<QStringList(const QWidget&)>& check) {
    QStringList faults;
    user.window().resize(size);
    tourScreens(user, [&](const QString& screen, QWidget& window) {
        for (const QString& fault : check(window)) {
            if (faults.filter(fault).isEmpty()) {
                faults.append(screen + ": " + fault);
            }
        }
        if (const QString folder = qEnvironmentVariable("LOOK_PICTURES"); !folder.isEmpty()) {
            window.grab().save(
                QString("%1/%2-%3.png").arg(folder, QTest::currentDataTag(), screen));
        }
    });
    return (user.window().size() == size ? "" : "the window grew\n") + faults.join('\n');
}

/// The real extraction, with every text put in brackets and made a third longer.
bool makePseudoTranslation(const QString& folder) {
    const QString source = folder + "/impulselab_de.ts";
    QDir().mkpath(folder);
    if (QProcess::execute(PROJECT_ROOT "/tools/translate.sh", {source}) != 0) {
        return false;
    }
    static const QRegularExpression message(
        "<source>([^<]*)</source>\\s*<translation[^>]*></translation>");
    QString text = QString::fromUtf8(readFile(source));
    for (const QRegularExpressionMatch& match : message.globalMatch(QString(text))) {
        const QString padding = QString(" ~~~~~").repeated(100).left(
            std::max<qsizetype>(0, match.capturedLength(1) / 3 - 1));
        text.replace(match.captured(), "<source>" + match.captured(1) + "</source><translation>«" +
                                           match.captured(1) + padding + "»</translation>");
    }
    writeFile(source, text.toUtf8());
    return QProcess::execute(QLibraryInfo::path(QLibraryInfo::BinariesPath) + "/lrelease",
                             {"-silent", source}) == 0;
}

QStringList textsOf(const QWidget& widget) {
    QStringList texts{widget.toolTip(), widget.accessibleName(),
                      widget.property("placeholderText").toString()};
    if (widget.inherits("QLabel") || widget.inherits("QAbstractButton")) {
        texts.append(widget.property("text").toString());
    }
    for (const QAction* action : widget.actions()) {
        texts.append(action->text());
    }
    if (const auto* box = qobject_cast<const QComboBox*>(&widget);
        box != nullptr && !box->isEditable()) {
        texts.append(box->itemText(0));
    }
    if (const auto* tabs = qobject_cast<const QTabBar*>(&widget)) {
        texts.append(tabs->tabText(0));
    }
    if (const auto* canvas = qobject_cast<const Canvas*>(&widget)) {
        std::ranges::transform(canvas->labels(), std::back_inserter(texts), &Label::text);
    }
    return texts;
}

/// Scenes and lessons are translated as files, so their own words do not count.
QStringList untranslatedIn(const QWidget& window, const QString& content) {
    static const QRegularExpression translated(
        "«(?:[^«»]|(?R))*»|<[^>]*>|&nbsp;|\\S+\\.(?:cpp|h)\\b|\\b[a-z]+[A-Z]\\w+");
    static const QRegularExpression words("\\p{L}{4,}(?: \\p{L}+)*");
    QStringList found;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        const bool isQts =
            widget->parent()->inherits("QDialogButtonBox") || widget->parent()->inherits("QTabBar");
        for (QString text : (widget->isVisible() || widget->inherits("QMenu")) && !isQts
                                ? textsOf(*widget)
                                : QStringList()) {
            for (const QRegularExpressionMatch& match :
                 words.globalMatch(text.remove(translated))) {
                if (!content.contains(match.captured())) {
                    found.append(match.captured());
                }
            }
        }
    }
    return found;
}

QString contentOfTheTour() {
    QString content;
    for (const QString& file : courseFiles() + galleryFiles()) {
        content +=
            QString::fromUtf8(readFile(file)) + withoutMarkup(QString::fromUtf8(readFile(file)));
    }
    for (const FileGroup& group : galleryGroups() + courseGroups(CoursePath::Engine)) {
        content += group.title;
    }
    for (const ShortcutGroup& group : shortcutGroups()) { // Qt itself names the keys.
        for (const ShortcutEntry& entry : group.entries) {
            content += QKeySequence::listToString(entry.keys, QKeySequence::NativeText);
        }
    }
    return content.simplified();
}

} // namespace

class LookTest : public QObject {
    Q_OBJECT

private slots:
    void allTextHasEnoughContrast() {
        using namespace theme;
        VERIFY_NEAR(contrastOf(Qt::black, Qt::white), 21.0, 1e-6);
        for (const Theme chosen : {Theme::Light, Theme::Dark, Theme::HighContrast}) {
            use(chosen);
            QList<QColor> inks{ink(), softInk(), accent()};
            for (int meaning = 0; meaning <= static_cast<int>(Meaning::Loss); ++meaning) {
                inks.append(colourOf(static_cast<Meaning>(meaning)));
            }
            for (const QColor& text : inks) {
                for (const QColor& ground : {paper(), panel(), accentWash(), spotlight()}) {
                    QVERIFY2(contrastOf(text, ground) >= (chosen == Theme::HighContrast ? 7 : 4.5),
                             qPrintable(text.name() + " on " + ground.name()));
                }
            }
        }
        use(currentLook().theme);
    }

    void nothingIsClippedOrOverlaps_data() {
        QTest::addColumn<Look>("look");
        QTest::addColumn<QSize>("size");
        QTest::newRow("light") << Look{Theme::Light} << QSize(1280, 720);
        QTest::newRow("dark") << Look{Theme::Dark} << QSize(1024, 768);
        QTest::newRow("contrast") << Look{Theme::HighContrast, 1.5} << QSize(1600, 1000);
    }

    void nothingIsClippedOrOverlaps() {
        const QFETCH(Look, look);
        const QFETCH(QSize, size);
        WindowDriver user;
        applyLook(look);
        VERIFY_NO_FAULT(faultsOnTour(user, size, layoutFaultsIn));
    }

    void aLongerLanguageFitsAndMissesNothing_data() {
        QTest::addColumn<QSize>("size");
        QTest::newRow("pseudo") << QSize(1280, 720);
    }

    void aLongerLanguageFitsAndMissesNothing() {
        const QFETCH(QSize, size);
        const QTemporaryDir home;
        setUserFolder(home.path());
        QVERIFY(makePseudoTranslation(userFile("translations")));
        QLocale::setDefault(QLocale("de_DE"));
        const auto undo = qScopeGuard([] { QLocale::setDefault(QLocale::system()); });
        QObject translators;
        installTranslations(translators);
        WindowDriver user(home.path());
        const QString content = contentOfTheTour();
        VERIFY_NO_FAULT(faultsOnTour(user, size, [&](const QWidget& window) {
            return layoutFaultsIn(window) + untranslatedIn(window, content);
        }));

        // The comma is for the screen alone.
        user.window().openScene(sceneOf({moving(circle(0.25), {})}), home.filePath("scene.json"));
        user.press(Qt::Key_BracketRight);
        VERIFY_CONTAINS(user.text("clock"), "0,000");
        user.press(Qt::Key_S, 1, Qt::ControlModifier);
        VERIFY_CONTAINS(QString(readFile(home.filePath("scene.json"))), "0.25");
    }

    void preferencesComeBackAndCanBeReset() {
        const QTemporaryDir home;
        const auto sideWidth = [](WindowDriver& user) {
            return user.find<QSplitter>("arrangementSplitter").sizes().at(2);
        };
        {
            WindowDriver user(home.path());
            user.showTab("Sandbox");
            user.pickFromMenus("Dark");
            QCOMPARE(user.picture().pixelColor(1, 1), paletteOf(Theme::Dark).paper);
            user.pickFromMenus("Snap to the grid");
            user.pickFromMenus("Larger text");
            user.window().resize(1400, 760);
            WindowDriver::drag(*user.find<QSplitter>("arrangementSplitter").handle(2), {0, 100},
                               {-100, 100});
            QVERIFY(sideWidth(user) > 400);
            user.window().close();
        }
        applyLook({});
        WindowDriver user(home.path());
        const bool snaps = user.window().findChild<QAction*>("snapToGrid")->isChecked();
        QCOMPARE(currentLook(), (Look{Theme::Dark, 1.15}));
        QCOMPARE(user.window().height(), 760);
        user.window().resize(1400, 760); // The screen of the tests is narrower than that.
        user.showTab("Sandbox");
        QVERIFY(sideWidth(user) > 400);
        user.pickFromMenus("Reset layout and preferences");
        QCOMPARE(currentLook(), Look{});
        QCOMPARE(user.window().size(), QSize(1280, 720));
        QCOMPARE(sideWidth(user), 310);
        QCOMPARE(user.window().findChild<QAction*>("snapToGrid")->isChecked(), !snaps);
    }
};

REGISTER_TEST(LookTest)

#include "look_test.moc"
