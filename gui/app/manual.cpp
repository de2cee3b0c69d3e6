#include "gui/app/manual.h"

#include "engine/scene/limits.h"
#include "gui/text/markdown_writer.h"
#include "gui/text/words.h"
#include "gui/theme/look.h"
#include "gui/theme/theme.h"
#include "gui/widgets/widgets.h"
#include "lessons/files/file_kind.h"

#include <QAbstractTextDocumentLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

namespace impulselab {
namespace {

QString textOfManual(const QString& path) {
    return QString::fromStdString(readBytes(":/" + path, limits::fileBytes));
}

/// In the order of the README's table.
QStringList pagesOfManual() {
    static const QRegularExpression row(R"(^\| \[[^\]]*\]\(docs/([\w-]+\.md)\))",
                                        QRegularExpression::MultilineOption);
    QStringList pages;
    for (const QRegularExpressionMatch& match : row.globalMatch(textOfManual("README.md"))) {
        pages.append(match.captured(1));
    }
    return pages;
}

QString anchorOf(const QString& heading) {
    static const QRegularExpression dropped(R"([^\w -])");
    return heading.toLower().remove(dropped).replace(' ', '-');
}

} // namespace

class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser() {
        setOpenLinks(false);
        setAccessibleName(Words::tr("The manual"));
        document()->setDocumentMargin(18);
    }

    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return {}; }

    void showPage(const QString& page) {
        document()->setLayoutEnabled(false); // Or a table is laid out again for each word in it.
        writeMarkdown(*document(), parseMarkdown(textOfManual("docs/" + page)));
        document()->setLayoutEnabled(true);
        moveCursor(QTextCursor::Start);
        verticalScrollBar()->setValue(0);
    }

    void goTo(const QString& anchor) {
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() > 1 && anchorOf(block.text()) == anchor) {
                setTextCursor(QTextCursor(block));
                verticalScrollBar()->setValue(
                    qRound(document()->documentLayout()->blockBoundingRect(block).top()) - 8);
                return;
            }
        }
    }

    void mark(const QStringList& words) {
        QList<QTextEdit::ExtraSelection> marks;
        for (const QString& word : words) {
            for (QTextCursor at = document()->find(word); !at.isNull() && word.size() > 1;
                 at = document()->find(word, at)) {
                marks.append({at, {}});
                marks.back().format.setBackground(theme::spotlight());
            }
        }
        setExtraSelections(marks);
    }
};

Manual::Manual(QWidget* parent)
    : QDialog(parent), query_(named(new QLineEdit, "manualSearch")),
      found_(named(new QListWidget, "manualPages")),
      browser_(named(new ManualBrowser, "manualText")) {
    for (const QString& page : pagesOfManual()) {
        const MarkdownNode tree = parseMarkdown(textOfManual("docs/" + page));
        for (const MarkdownNode& block : tree.parts) {
            if (block.kind == MarkdownNode::Kind::Heading) {
                sections_.append({page, wordsOf(tree.parts.front()), wordsOf(block), {}});
            }
            sections_.back().words += ' ' + wordsOf(block);
        }
    }
    setWindowTitle(tr("The manual – Impulse Lab"));
    setAttribute(Qt::WA_DeleteOnClose);
    query_->setPlaceholderText(tr("Search the manual"));
    query_->setAccessibleName(query_->placeholderText());
    query_->setClearButtonEnabled(true);
    found_->setAccessibleName(tr("Pages"));
    found_->setWordWrap(true);
    found_->setSpacing(3);
    found_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QHBoxLayout* row = newRow({holding(newColumn({query_, found_}, 0, 6)), browser_}, 10, 10);
    row->setStretch(0, 1);
    row->setStretch(1, 3);
    setLayout(row);
    resize((QSize(1060, 660) * magnificationOf(*parent)).boundedTo(parent->size()));

    connect(query_, &QLineEdit::textChanged, this, &Manual::search);
    connect(browser_, &QTextBrowser::anchorClicked, this, &Manual::follow);
    connect(found_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr && item->data(Qt::UserRole).isValid()) {
            follow(item->data(Qt::UserRole).toString());
        }
    });
    browser_->ensurePolished();
    search();
}

/// With no words it lists the pages. Otherwise it lists the sections that have them all: first
/// those with the most in their heading, and then those that have them most often.
void Manual::search() {
    const QStringList words = query_->text().simplified().split(' ', Qt::SkipEmptyParts);
    const auto weightOf = [&](const Section& section) {
        qsizetype weight = 0;
        for (const QString& word : words) {
            weight += section.words.count(word, Qt::CaseInsensitive) +
                      100 * section.heading.count(word, Qt::CaseInsensitive);
        }
        return weight;
    };
    QList<Section> hits = sections_;
    hits.removeIf([&](const Section& section) {
        return words.isEmpty() ? section.heading != section.pageTitle
                               : !std::ranges::all_of(words, [&](const QString& word) {
                                     return section.words.contains(word, Qt::CaseInsensitive);
                                 });
    });
    std::ranges::stable_sort(hits, std::greater(), weightOf);
    found_->clear();
    for (const Section& hit : hits) {
        found_->addItem(hit.heading == hit.pageTitle ? hit.heading
                                                     : hit.pageTitle + " › " + hit.heading);
        found_->item(found_->count() - 1)
            ->setData(Qt::UserRole, hit.page + '#' + anchorOf(hit.heading));
    }
    if (hits.isEmpty()) {
        found_->addItem(tr("No part of the manual has all of those words."));
    }
    found_->setCurrentRow(0);
}

void Manual::follow(const QUrl& link) {
    const QString page = link.path().isEmpty() ? page_ : link.path();
    if (link.isRelative() && std::ranges::count(sections_, page, &Section::page) > 0) {
        showSection(page, link.fragment());
    }
}

void Manual::showSection(const QString& page, const QString& anchor) {
    page_ = page;
    browser_->showPage(page);
    browser_->mark(query_->text().split(' ', Qt::SkipEmptyParts));
    browser_->goTo(anchor);
}

} // namespace impulselab
