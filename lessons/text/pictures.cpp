#include "lessons/text/pictures.h"

#include "lessons/text/markdown.h"

namespace impulselab {

QStringList picturesNamedIn(const QString& markdown) {
    QStringList files;
    for (const MarkdownNode& landmark : landmarksIn(markdown)) {
        if (landmark.kind == MarkdownNode::Kind::Picture) {
            files.append(landmark.target);
        }
    }
    return files;
}

Pictures picturesShownIn(const QString& markdown, const Pictures& all) {
    Pictures shown;
    for (const QString& file : all.isEmpty() ? QStringList() : picturesNamedIn(markdown)) {
        if (all.contains(file)) {
            shown[file] = all[file];
        }
    }
    return shown;
}

} // namespace impulselab
