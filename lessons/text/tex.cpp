#include "lessons/text/tex.h"

#include "lessons/text/direction_values.h"
#include "lessons/text/display.h"

#include <QChar>
#include <QStringList>
#include <QStringView>
#include <algorithm>
#include <array>
#include <map>
#include <string>

namespace impulselab {

namespace {

using enum TexNode::Kind;

constexpr int deepest = 24;
constexpr qsizetype longest = 2000;

const std::map<QString, TexNode>& symbols() {
    static const std::map<QString, TexNode> table = [] {
        std::map<QString, TexNode> all{{",", {Upright, "\u2009"}}, {" ", {Upright, " "}},
                                       {";", {Upright, " "}},      {"quad", {Upright, "\u2003"}},
                                       {"%", {Upright, "%"}},      {"$", {Upright, "$"}}};
        const auto add = [&](TexNode::Kind kind, const QString& pairs) {
            for (const QString& pair : pairs.split(' ')) {
                all[pair.section('=', 0, 0)] = {kind, pair.section('=', -1)};
            }
        };
        add(Letter, "alpha=α beta=β gamma=γ delta=δ epsilon=ε theta=θ lambda=λ mu=μ pi=π rho=ρ "
                    "sigma=σ tau=τ phi=φ omega=ω");
        add(Upright, "Delta=Δ Sigma=Σ Omega=Ω sum=Σ infty=∞ degree=° dots=… perp=⊥ sin cos tan log "
                     "exp min max");
        add(Operator, "times=× cdot=· le=≤ leq=≤ ge=≥ geq=≥ ne=≠ approx=≈ pm=± to=→ gets=← "
                      "leftarrow=← propto=∝");
        return all;
    }();
    return table;
}

class TexParser {
public:
    explicit TexParser(const QString& source) : rest_(source) {}

    TexNode whole() {
        TexNode node = row();
        if (!rest_.isEmpty()) {
            refuse("did not expect " + inQuotes(rest_.left(12).toString().toStdString()));
        }
        return node;
    }

private:
    /// Up to whatever ends a group, a cell or a pair of brackets.
    TexNode row() {
        TexNode node;
        while (!atEndOfRow()) {
            TexNode item = atom();
            if (const TexNode scripts = scriptsOn(item); scripts.kind == Scripts) {
                item = scripts;
            }
            node.parts.push_back(std::move(item));
        }
        return node;
    }

    bool atEndOfRow() {
        rest_ = rest_.trimmed();
        constexpr std::array ends{u"}", u"&", u"\\\\", u"\\end", u"\\right"};
        return rest_.isEmpty() ||
               std::ranges::any_of(ends, [&](QStringView end) { return rest_.startsWith(end); });
    }

    /// An empty row if there are none.
    TexNode scriptsOn(const TexNode& base) {
        TexNode node;
        for (bool below = take(u"_"); below || take(u"^"); below = take(u"_")) {
            if (node.kind != Scripts) {
                node = {Scripts, {}, {base, {}, {}}};
            }
            node.parts[below ? 1 : 2] = atom();
        }
        return node;
    }

    TexNode atom() {
        if (atEndOfRow() || ++depth_ > deepest) {
            refuse(depth_ > deepest ? "it nests too deeply"
                                    : "something is missing after ^, _ or a command");
        }
        const QChar first = rest_.front();
        rest_ = rest_.mid(1);
        TexNode node{first.isLetter() ? Letter : Upright, first};
        if (first == '{') {
            node = row();
            expect(u"}");
        } else if (first == '\\') {
            node = command();
        } else if (QStringView(u"+-−=<>×·≤≥≈").contains(first)) {
            node = {Operator, first == '-' ? u'−' : first};
        } else if (first == '\'') {
            node.text = "′";
        } else if (first == ',') {
            node.text = ",\u2009";
        }
        --depth_;
        return node;
    }

    TexNode command() {
        qsizetype length = 0;
        while (length < rest_.size() && rest_[length].isLetter()) {
            ++length;
        }
        const QString name = rest_.left(std::max<qsizetype>(length, 1)).toString();
        rest_ = rest_.mid(name.size());
        if (name == "frac" || name == "tfrac") {
            return {Fraction, {}, {atom(), atom()}};
        }
        if (name == "sqrt" || name == "vec" || name == "mathbf") {
            return {name == "sqrt" ? Root : Bold, {}, {atom()}};
        }
        if (name == "text" || name == "mathrm") {
            return {Upright, word()};
        }
        if (name == "textcolor") {
            const Meaning colour = lookUp(meaningNames, word(), "colour");
            return {Coloured, {}, {atom()}, colour};
        }
        if (name == "left") {
            expect(u"(");
            TexNode node{Brackets, {}, {row()}};
            expect(u"\\right)");
            return node;
        }
        if (name == "begin") {
            return matrix();
        }
        if (!symbols().contains(name)) {
            refuse("there is no command " + inQuotes('\\' + name.toStdString()));
        }
        return symbols().at(name);
    }

    TexNode matrix() {
        expect(u"{pmatrix}");
        TexNode node{Matrix};
        do {
            TexNode& cells = node.parts.emplace_back();
            do {
                cells.parts.push_back(row());
            } while (take(u"&"));
        } while (take(u"\\\\"));
        expect(u"\\end{pmatrix}");
        return node;
    }

    QString word() {
        expect(u"{");
        const QString text = rest_.left(rest_.indexOf('}')).toString();
        rest_ = rest_.mid(text.size());
        expect(u"}");
        return text;
    }

    bool take(QStringView text) {
        rest_ = rest_.trimmed();
        const bool found = rest_.startsWith(text);
        rest_ = rest_.mid(found ? text.size() : 0);
        return found;
    }

    void expect(QStringView text) {
        if (!take(text)) {
            refuse("it needs " + inQuotes(text.toString().toStdString()));
        }
    }

    [[noreturn]] static void refuse(const std::string& cause) {
        throw std::invalid_argument("cannot read the formula: " + cause);
    }

    QStringView rest_;
    int depth_ = 0;
};

QString plainParts(const TexNode& node, const QString& between) {
    QStringList parts;
    std::ranges::transform(node.parts, std::back_inserter(parts), plainText);
    return parts.join(between);
}

QString grouped(const TexNode& node) {
    return node.kind == Row && node.parts.size() > 1 ? '(' + plainText(node) + ')'
                                                     : plainText(node);
}

} // namespace

TexNode parseTex(const QString& source) {
    if (source.size() > longest) {
        throw std::invalid_argument("the formula is longer than 2,000 characters; split it");
    }
    return TexParser(source).whole();
}

TexNode texOrText(const QString& source) {
    try {
        return parseTex(source);
    } catch (const std::invalid_argument&) {
        return {Upright, source};
    }
}

QString plainText(const TexNode& node) {
    const auto script = [](char mark, const TexNode& part) {
        return plainText(part).isEmpty() ? QString() : mark + grouped(part);
    };
    switch (node.kind) {
    case Fraction:
        return grouped(node.parts[0]) + '/' + grouped(node.parts[1]);
    case Root:
        return u'√' + grouped(node.parts[0]);
    case Scripts:
        return plainText(node.parts[0]) + script('_', node.parts[1]) + script('^', node.parts[2]);
    case Brackets:
        return '(' + plainText(node.parts[0]) + ')';
    case Matrix: {
        QStringList rows;
        for (const TexNode& row : node.parts) {
            rows.append(plainParts(row, ", "));
        }
        return '(' + rows.join("; ") + ')';
    }
    case Operator:
        return ' ' + node.text + ' ';
    default:
        return node.text + plainParts(node, {});
    }
}

} // namespace impulselab
