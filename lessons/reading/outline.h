#pragma once

#include "lessons/model/lesson.h"
#include <QStringList>

/// The first stage of reading a lesson: its Markdown, cut into pages, text and blocks.
namespace impulselab {

/// One "key: value" line, with any indented lines that continue it.
struct Direction {
    QString key;
    QString value;
    int line = 0;
};

struct Block {
    QString kind;
    int line = 0;
    QList<Direction> directions{};
};

/// Text with the blocks taken out, so its lines need not be neighbours in the file.
struct Passage {
    QStringList lines{};
    QList<int> lineNumbers{};
};

struct PageOutline {
    QString title;
    QString id;
    int line = 0;
    Passage text{};
    Passage conclusion{}; ///< What follows a predict or task block.
    QList<Block> blocks{};
};

struct Outline {
    Block header;
    QList<PageOutline> pages;
};

/// Throws LessonError; its message starts with the line.
Outline outlineOf(const QString& markdown);

[[noreturn]] void refuseLine(int line, const QString& cause);

} // namespace impulselab
