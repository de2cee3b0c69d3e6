#include "gui/debugger/source_panel.h"

#include "gui/session/focus.h"
#include "gui/theme/theme.h"
#include "gui/widgets/widgets.h"

#include <QFile>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <QTextBlock>
#include <QTextEdit>

namespace impulselab {
namespace {

/// Enough for the engine's own style, which has no block comments.
class CppHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override {
        // A later rule paints over an earlier one.
        static const std::array<std::pair<QRegularExpression, Meaning>, 5> rules{{
            {QRegularExpression(R"(\b[A-Z]\w*)"), Meaning::ShapeB},
            {QRegularExpression(
                 R"(#\w+|\b(auto|bool|break|case|class|const|constexpr|continue|double|else|explicit|false|for|if|int|namespace|private|public|return|struct|switch|throw|true|using|void|while)\b)"),
             Meaning::ShapeA},
            {QRegularExpression(R"(\b\d[\d.']*(e-?\d+)?)"), Meaning::Impulse},
            {QRegularExpression(R"("[^"]*")"), Meaning::Overlap},
            {QRegularExpression("//.*"), Meaning::Gap},
        }};
        for (const auto& [pattern, hue] : rules) {
            for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
                setFormat(static_cast<int>(match.capturedStart()),
                          static_cast<int>(match.capturedLength()), theme::colourOf(hue));
            }
        }
    }
};

/// A line that wraps goes on further in than it began, so that the code keeps its shape.
void hangIndents(QTextEdit& code) {
    static const QRegularExpression word(R"(\S)");
    const double space = QFontMetricsF(code.font()).horizontalAdvance(' ');
    QTextCursor cursor(code.document());
    cursor.beginEditBlock();
    do {
        QTextBlockFormat format;
        const qsizetype indent = std::min<qsizetype>(cursor.block().text().indexOf(word), 16) + 6;
        format.setLeftMargin(space * static_cast<double>(indent));
        format.setTextIndent(-format.leftMargin());
        cursor.setBlockFormat(format);
    } while (cursor.movePosition(QTextCursor::NextBlock));
    cursor.endEditBlock();
}

void centreCursor(QTextEdit& code) {
    QScrollBar& bar = *code.verticalScrollBar();
    code.ensureCursorVisible();
    bar.setValue(bar.value() + code.cursorRect().center().y() - code.viewport()->height() / 2);
}

} // namespace

SourcePanel::SourcePanel(Session& session, QWidget* parent)
    : CursorPanel(session, parent), place_(named(newLabel({}, "caption"), "sourcePlace")),
      text_(named(new QTextEdit, "sourceText")) {
    place_->setMargin(8);
    text_->setAccessibleName(tr("Source code"));
    text_->setReadOnly(true);
    text_->setFont(theme::codeFont(11));

    followLook(this, [highlighter = new CppHighlighter(text_->document())] {
        highlighter->rehighlight();
    });
    setLayout(newColumn({place_, text_}, 0, 0));
}

QString SourcePanel::fileOf(const std::source_location& where) {
    const QString path = QString::fromUtf8(where.file_name()).replace('\\', '/');
    return path.mid(path.lastIndexOf("engine/"));
}

void SourcePanel::refresh() {
    const Inside* inside = playback().inside();
    if (inside == nullptr) {
        const QString step = "engine/dynamics/world.cpp";
        showFile(step);
        place_->setText(step);
        text_->setExtraSelections({});
        return;
    }
    const std::source_location& where =
        inside->phase.entries[focusOf(*inside, playback().selected())].where;
    showFile(fileOf(where));
    place_->setText(QString("%1:%2").arg(file_).arg(where.line()));
    markLine(static_cast<int>(where.line()));
}

void SourcePanel::resizeEvent(QResizeEvent* /*event*/) {
    centreCursor(*text_);
}

void SourcePanel::showFile(const QString& file) {
    if (QFile source(":/" + file); std::exchange(file_, file) != file) {
        text_->setPlainText(source.open(QIODevice::ReadOnly) ? QString::fromUtf8(source.readAll())
                                                             : tr("This file is not built in."));
        hangIndents(*text_);
    }
}

void SourcePanel::markLine(int line) {
    QTextEdit::ExtraSelection mark{QTextCursor(text_->document()->findBlockByNumber(line - 1)), {}};

    const QTextCursor start = mark.cursor;
    mark.cursor.movePosition(QTextCursor::NextBlock, QTextCursor::KeepAnchor); // It may wrap.
    mark.format.setBackground(theme::spotlight());
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    text_->setExtraSelections({mark});

    text_->setTextCursor(start);
    centreCursor(*text_);
}

} // namespace impulselab
