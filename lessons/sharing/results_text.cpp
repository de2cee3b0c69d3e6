#include "lessons/sharing/results_text.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace impulselab {
namespace {

constexpr int resultsTextVersion = 1;

/// A text can unpack to a thousand times its length, so this limits the memory that it can take.
constexpr qsizetype mostLettersOfResults = 200'000;

struct ResultsTextWords {
    Q_DECLARE_TR_FUNCTIONS(ResultsTextWords)
};

[[noreturn]] void refuseText(const QString& cause) {
    throw std::runtime_error(cause.toStdString());
}

/// Finds BEGIN-IMPULSELAB and END-IMPULSELAB, even if a line was broken inside them.
const QRegularExpression& resultsMarks() {
    const auto loosely = [](const QString& word) {
        return word.split("", Qt::SkipEmptyParts).join("[^A-Za-z0-9]{0,40}");
    };
    static const QRegularExpression marks(
        QString("(?<begin>%1)|%2").arg(loosely("BEGINIMPULSELAB"), loosely("ENDIMPULSELAB")));
    return marks;
}

/// A school platform may hand the text on as the source of a web page.
QString withoutHtml(QString text) {
    static const QRegularExpression markup(
        R"(</?(br|wbr|p|div|span|pre|code|blockquote)\b[^<>]{0,1000}>|&#?\w{2,6};)",
        QRegularExpression::CaseInsensitiveOption);
    return text.replace(markup, " ");
}

/// The student and the lesson, from the readable line at the end of `before`.
QString ownerNamedIn(const QString& before) {
    static const QRegularExpression quoting(R"([>\s]+)");
    const QString label = "Impulse Lab:";
    const QString plain = before.right(1000).replace(quoting, " ");
    return plain.contains(label) ? plain.section(label, -1).trimmed().left(120) : QString();
}

QByteArray unpackResults(QByteArray letters) {
    const QByteArray deflated =
        QByteArray::fromBase64(letters.replace("z1", "+").replace("z2", "/").replace("z0", "z"));
    // Qt wants four bytes in front, with a guess at the size. zlib's checksum finds any damage.
    return qUncompress(QByteArray("\0\0\x10\0", 4) + deflated);
}

/// Only the letters and digits count, so quotation marks, line breaks and quoting do no harm.
Results resultsBetweenMarks(QString block) {
    static const QRegularExpression ignored("[^A-Za-z0-9]+");
    static const QRegularExpression layout(R"(^version(\d{1,6})(?:length(\d{1,9}))?)");
    const QRegularExpressionMatch head = layout.match(block.remove(ignored));
    if (const int version = head.captured(1).toInt(); version > resultsTextVersion) {
        refuseText(ResultsTextWords::tr("it is version %1 and this program reads up to version "
                                        "%2; update Impulse Lab")
                       .arg(version)
                       .arg(resultsTextVersion));
    }
    if (head.capturedLength(2) == 0) {
        refuseText(ResultsTextWords::tr("its BEGIN line was changed; ask for the text again"));
    }
    const QByteArray letters = block.mid(head.capturedEnd()).toLatin1();
    if (letters.size() > mostLettersOfResults) {
        refuseText(ResultsTextWords::tr("it is longer than the limit of 200,000 characters"));
    }
    if (const qsizetype extra = letters.size() - head.captured(2).toInt(); extra != 0) {
        refuseText((extra < 0
                        ? ResultsTextWords::tr("a part of its middle is missing (%1 of %2 "
                                               "characters are there); ask for the text again")
                        : ResultsTextWords::tr("something was added in its middle (it has %1 "
                                               "characters, not %2); ask for the text again"))
                       .arg(letters.size())
                       .arg(head.captured(2)));
    }
    const QByteArray json = unpackResults(letters);
    if (json.isEmpty()) {
        refuseText(
            ResultsTextWords::tr("some of its letters were changed; ask for the text again"));
    }
    return parseResults(json.toStdString());
}

/// One student's text. A mark that is missing makes it unreadable.
struct MarkedText {
    QString owner;
    bool hasBeginning = false;
    bool hasEnd = false;
    QString block{};
};

QList<MarkedText> splitAtMarks(const QString& text) {
    QList<MarkedText> parts;
    qsizetype from = 0;
    for (const QRegularExpressionMatch& mark : resultsMarks().globalMatch(text)) {
        const QString before = text.mid(from, mark.capturedStart() - from);
        from = mark.capturedEnd();
        if (mark.capturedLength("begin") > 0) {
            parts.append({.owner = ownerNamedIn(before), .hasBeginning = true});
        } else if (parts.isEmpty() || parts.back().hasEnd) {
            parts.append({.owner = {}, .hasEnd = true});
        } else {
            parts.back().hasEnd = true;
            parts.back().block = before;
        }
    }
    return parts;
}

Results resultsOfMarked(const MarkedText& part) {
    if (!part.hasBeginning) {
        refuseText(ResultsTextWords::tr("its beginning is cut off (there is no line "
                                        "BEGIN-IMPULSELAB); ask for the whole text"));
    }
    if (!part.hasEnd) {
        refuseText(ResultsTextWords::tr(
            "its end is cut off (there is no line END-IMPULSELAB); ask for the whole text"));
    }
    return resultsBetweenMarks(part.block);
}

} // namespace

bool mentionsResults(const QString& text) {
    return text.contains(resultsMarks());
}

ResultsInText readResultsText(const QString& text) {
    if (text.size() > mostResultsBytes) {
        refuseText(ResultsTextWords::tr("it is larger than the limit of 4 MB"));
    }
    if (text.contains("\"impulselab-results\"")) {
        return {{parseResults(text.toStdString())}, {}};
    }
    const QList<MarkedText> parts = splitAtMarks(withoutHtml(text));
    if (parts.isEmpty()) {
        refuseText(ResultsTextWords::tr("it holds no results; a student's text runs from a line "
                                        "BEGIN-IMPULSELAB to a line END-IMPULSELAB"));
    }
    ResultsInText read;
    for (qsizetype index = 0; index < parts.size(); ++index) {
        try {
            read.found.append(resultsOfMarked(parts[index]));
        } catch (const std::runtime_error& problem) {
            const QString owner = parts[index].owner;
            read.problems.append(owner.isEmpty()
                                     ? ResultsTextWords::tr("Text %1 of %2 was not read: %3.")
                                           .arg(QString::number(index + 1),
                                                QString::number(parts.size()), problem.what())
                                     : ResultsTextWords::tr("The text “%1” was not read: %2.")
                                           .arg(owner, problem.what()));
        }
    }
    return read;
}

} // namespace impulselab
