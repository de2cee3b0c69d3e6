#include "lessons/text/pictures.h"

#include <QUrl>

namespace impulselab {

const QRegularExpression& picturePattern() {
    static const QRegularExpression pattern(
        R"((?:```[\s\S]*?```|`[^`\n]*`|\\.)(*SKIP)(*FAIL)|!\[([^\[\]]*)\]\(((?:[^()\n]|\([^()\n]*\))*+)\))");
    return pattern;
}

QString fileOfPicture(const QRegularExpressionMatch& match) {
    static const QRegularExpression wrapping(R"(^\s*<?|>?(\s+"[^"]*")?\s*$)");
    return QUrl::fromPercentEncoding(match.captured(2).remove(wrapping).toUtf8())
        .replace('\\', '/');
}

} // namespace impulselab
