#include "lessons/writing/lesson_source.h"

#include "lessons/reading/fences.h"

#include <QRegularExpression>
#include <QUuid>

namespace impulselab {
namespace {

QString freshId() {
    return QUuid::createUuid().toString(QUuid::Id128).left(12);
}

QString withoutBlankEnds(const Passage& passage) {
    static const QRegularExpression blankEnds(R"(\A(\s*\n)+|\s+\z)");
    return passage.lines.join('\n').remove(blankEnds);
}

/// Text that is half typed must neither start a page or a block, nor swallow those after it.
QStringList harmlessLinesOf(const QString& text) {
    QStringList lines = text.trimmed().isEmpty() ? QStringList() : text.split('\n');
    const Fences typed(lines);
    for (qsizetype line = 0; line < lines.size(); ++line) {
        lines[line] = typed.blockAt(line).isEmpty() ? lines[line] : "```";
    }
    Fences fences(lines);
    for (qsizetype line = 0; line < lines.size(); line = fences.endOfCode(line) + 1) {
        const qsizetype end = fences.endOfCode(line);
        const std::optional<Fence> fence = fences.at(line);
        if (startsPage(lines[line])) {
            lines[line].prepend('#');
        } else if (fence && !fence->isNested && !fences.isDivider(line) &&
                   (end == line || end == lines.size())) {
            fences = Fences(lines << fence->marks);
        }
    }
    return lines;
}

QString headingOf(const QString& title, const QString& id) {
    return "## " + title.simplified() + (id.isEmpty() ? QString() : " {#" + id + '}');
}

/// A fence of code that is left open would swallow a page that was put after it.
LessonSource withCodeClosed(const LessonSource& source) {
    const bool swallows =
        LessonSource(source.markdown() + "\n## Next").pageCount() == source.pageCount();
    return swallows ? LessonSource(source.markdown() + "\n```\n") : source;
}

} // namespace

QString valueIn(const Directions& directions, const QString& key) {
    const auto found = std::ranges::find(directions, key, &Direction::key);
    return found == directions.end() ? QString() : found->value;
}

void setValueIn(Directions& directions, const QString& key, const QString& value) {
    const auto found = std::ranges::find(directions, key, &Direction::key);
    if (value.trimmed().isEmpty()) {
        directions.removeIf([&](const Direction& direction) { return direction.key == key; });
    } else if (found == directions.end()) {
        directions.append({key, value});
    } else {
        found->value = value;
    }
}

LessonSource::LessonSource(const QString& markdown) : lines_(markdown.split('\n')) {
    findOutline();
}

LessonSource LessonSource::titled(const QString& title) {
    LessonSource source("---\nformat: impulselab-lesson\nversion: 1\n---\n");
    source.renewIds();
    source.setHeader("title", title);
    return source;
}

void LessonSource::setHeader(const QString& key, const QString& value) {
    if (hasHeader()) {
        Directions directions = outline_.header.directions;
        setValueIn(directions, key, value);
        replace(outline_.header.line + 1, outline_.header.lastLine - 1,
                linesOf(&outline_.header, directions));
    }
}

void LessonSource::renewIds() {
    // By the lines themselves, so that this also works while the header has a mistake.
    static const QRegularExpression lessonId(R"(^\s*id\s*:.*)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression pageId(R"(^(## .*\{#)[^{}]+(\}\s*)$)");
    if (const qsizetype line = lines_.indexOf(lessonId); line >= 0 && !hasHeader()) {
        lines_[line] = "id: " + freshId();
    }
    for (QString& line : lines_) {
        if (const QRegularExpressionMatch match = pageId.match(line); match.hasMatch()) {
            line = match.captured(1) + freshId() + match.captured(2);
        }
    }
    findOutline();
    setHeader("id", freshId());
}

int LessonSource::pageOfLine(int line) const {
    return static_cast<int>(std::ranges::upper_bound(outline_.pages, line, {}, &PageOutline::line) -
                            outline_.pages.begin()) -
           1;
}

QString LessonSource::text(int page) const {
    return withoutBlankEnds(outline_.pages[page].text);
}

QString LessonSource::conclusion(int page) const {
    return withoutBlankEnds(outline_.pages[page].conclusion);
}

void LessonSource::setTitle(int page, const QString& title) {
    const PageOutline& old = outline_.pages[page];
    replace(old.line, old.line, {headingOf(title, old.id)});
}

void LessonSource::setText(int page, const QString& text) {
    setPassage(Passage(outline_.pages[page].text), outline_.pages[page].line, text);
}

void LessonSource::setConclusion(int page, const QString& text) {
    if (const Block* question = blockOf(page, true)) {
        setPassage(Passage(outline_.pages[page].conclusion), question->lastLine, text);
    }
}

void LessonSource::setPassage(const Passage& old, int afterLine, const QString& text) {
    const QStringList lines = harmlessLinesOf(text);
    // From the end, so that the numbers hold. A blank line stays between two blocks.
    for (qsizetype i = old.lineNumbers.size() - 1; i >= 0; --i) {
        const int line = old.lineNumbers[i];
        const bool isAlone = old.lines[i].trimmed().isEmpty() && line - 1 != afterLine &&
                             old.lineNumbers.value(i - 1) != line - 1;
        if (!isAlone) {
            lines_.removeAt(line - 1);
        }
    }
    replace(afterLine + 1, afterLine,
            lines.isEmpty() ? QStringList{""} : QStringList{""} + lines + QStringList{""});
}

const Block* LessonSource::blockOf(int page, bool asks) const {
    const QList<Block>& blocks = outline_.pages[page].blocks;
    const auto found =
        std::ranges::find(blocks, asks, [](const Block& block) { return block.kind != "lab"; });
    return found == blocks.end() ? nullptr : &*found;
}

Directions LessonSource::lab(int page) const {
    const Block* block = blockOf(page, false);
    return block == nullptr ? Directions() : block->directions;
}

void LessonSource::setLab(int page, const Directions& directions) {
    const Block* question = blockOf(page, true);
    setBlock(blockOf(page, false),
             question != nullptr ? question->line - 1 : outline_.pages[page].lastLine, "lab",
             directions);
}

QString LessonSource::sceneOf(int page) const {
    QString scene;
    for (const PageOutline& each : outline_.pages.mid(0, page + 1)) {
        for (const Block& block : each.blocks) {
            const QString named = valueIn(block.directions, "scene");
            scene = named.isEmpty() ? scene : named;
        }
    }
    return scene;
}

void LessonSource::pinScene(int page) {
    if (page < pageCount() && valueIn(lab(page), "scene").isEmpty() && !sceneOf(page).isEmpty()) {
        setLab(page, Directions{{"scene", sceneOf(page)}} + lab(page));
    }
}

QString LessonSource::questionKind(int page) const {
    const Block* block = blockOf(page, true);
    return block == nullptr ? QString() : block->kind;
}

Directions LessonSource::question(int page) const {
    const Block* block = blockOf(page, true);
    return block == nullptr ? Directions() : block->directions;
}

void LessonSource::setQuestion(int page, const QString& kind, const Directions& directions) {
    if (kind == "written" && header("version").toDouble() < firstVersionWithWritten) {
        setHeader("version", QString::number(firstVersionWithWritten));
    }
    const Block* old = blockOf(page, true);
    if (!kind.isEmpty()) {
        setBlock(old, outline_.pages[page].lastLine, kind, directions);
    } else if (old != nullptr) {
        replace(old->line, old->lastLine, {});
    }
}

/// A direction that the old block had keeps its lines, and so does a line that could not be read.
QStringList LessonSource::linesOf(const Block* old, const Directions& directions) const {
    const Directions before = old == nullptr ? Directions() : old->directions;
    QStringList lines;
    for (const Direction& direction : directions) {
        const auto same = std::ranges::find_if(before, [&](const Direction& each) {
            return each.key == direction.key && each.value == direction.value;
        });
        lines += same == before.end()
                     ? QStringList{direction.key + ": " + direction.value.simplified()}
                     : lines_.mid(same->line - 1, same->lastLine - same->line + 1);
    }
    for (const int line : old == nullptr ? QList<int>() : old->strayLines) {
        lines.append(lines_[line - 1]);
    }
    return lines;
}

void LessonSource::setBlock(const Block* old, int orAfterLine, const QString& kind,
                            const Directions& directions) {
    const QStringList block =
        QStringList{"```" + kind} + linesOf(old, directions) + QStringList{"```"};
    if (old != nullptr) {
        replace(old->line, old->lastLine, block);
    } else {
        replace(orAfterLine + 1, orAfterLine, block + QStringList{""});
    }
}

void LessonSource::insertPage(int at, const QString& title, const QString& text,
                              const Directions& lab) {
    if (!hasHeader()) {
        return;
    }
    *this = withCodeClosed(*this);
    pinScene(at);
    QString unique = title.simplified();
    for (int n = 2; std::ranges::count(outline_.pages, unique, &PageOutline::title) > 0; ++n) {
        unique = QString("%1 %2").arg(title.simplified()).arg(n);
    }
    const int before =
        at < pageCount() ? outline_.pages[at].line : static_cast<int>(lines_.size()) + 1;
    replace(before, before - 1, {headingOf(unique, freshId()), ""});
    setText(at, text);
    setLab(at, lab);
}

void LessonSource::removePage(int page) {
    pinScene(page + 1);
    replace(outline_.pages[page].line, outline_.pages[page].lastLine, {});
}

void LessonSource::swapWithNext(int page) {
    *this = withCodeClosed(*this);
    for (const int each : {page + 2, page + 1, page}) {
        pinScene(each);
    }
    const auto wholeOf = [this](const PageOutline& each) {
        const QStringList lines = lines_.mid(each.line - 1, each.lastLine - each.line + 1);
        return lines.back().isEmpty() ? lines : lines + QStringList{""};
    };
    const PageOutline& first = outline_.pages[page];
    const PageOutline& second = outline_.pages[page + 1];
    replace(first.line, second.lastLine, wholeOf(second) + wholeOf(first));
}

void LessonSource::replace(int first, int last, const QStringList& lines) {
    lines_ = lines_.mid(0, first - 1) + lines + lines_.mid(last);
    findOutline();
}

void LessonSource::findOutline() {
    Faults unheard;
    outline_ = outlineOf(markdown(), unheard);
}

} // namespace impulselab
