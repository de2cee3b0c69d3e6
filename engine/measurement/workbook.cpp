#include "engine/measurement/workbook.h"

#include "engine/scene/limits.h"
#include "engine/scene/spelling.h"

#include <pugixml.hpp>

#include <algorithm>
#include <set>
#include <utility>

namespace impulselab {
namespace {

constexpr const char* damagedWorkbook = "the workbook is damaged; save it again, or save it as CSV";

/// Programs differ in the prefixes that they give to XML's namespaces.
std::string_view withoutPrefix(std::string_view name) {
    return name.substr(name.rfind(':') + 1);
}

template <class Visit>
void forEachChild(pugi::xml_node parent, std::string_view name, const Visit& visit) {
    for (const pugi::xml_node child : parent.children()) {
        if (withoutPrefix(child.name()) == name) {
            visit(child);
        }
    }
}

pugi::xml_node childOf(pugi::xml_node parent, std::string_view name) {
    return parent.find_child(
        [name](pugi::xml_node child) { return withoutPrefix(child.name()) == name; });
}

/// One XML file of the workbook.
class XmlPart {
public:
    explicit XmlPart(std::string bytes) : bytes_(std::move(bytes)) {
        if (!document_.load_buffer_inplace(bytes_.data(), bytes_.size(),
                                           pugi::parse_default | pugi::parse_ws_pcdata_single)) {
            throw DataError(damagedWorkbook);
        }
    }

    pugi::xml_node root() const { return document_.document_element(); }

private:
    std::string bytes_;
    pugi::xml_document document_;
};

/// A string may come in pieces, where part of it is bold or raised.
std::string stringIn(pugi::xml_node item) {
    std::string text = childOf(item, "t").child_value();
    forEachChild(item, "r", [&](pugi::xml_node run) { text += childOf(run, "t").child_value(); });
    return text;
}

/// Whether a number format has a letter for part of a date or a time. Quoted text, escaped letters
/// and colours in square brackets do not count.
bool isDateFormat(std::string_view code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (code[i] == '"' || code[i] == '[') {
            i = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
        } else if (code[i] == '\\' || code[i] == '_' || code[i] == '*') {
            ++i;
        } else if (std::string_view("ymdhsYMDHS").find(code[i]) != std::string_view::npos) {
            return true;
        }
    }
    return false;
}

/// The numbers are those of ECMA-376, part 1, section 18.8.30.
bool isBuiltInDateFormat(unsigned id) {
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
           (id >= 50 && id <= 58);
}

std::vector<bool> dateStylesIn(pugi::xml_node styles) {
    std::set<unsigned> dateFormats;
    forEachChild(childOf(styles, "numFmts"), "numFmt", [&](pugi::xml_node format) {
        if (isDateFormat(format.attribute("formatCode").value())) {
            dateFormats.insert(format.attribute("numFmtId").as_uint());
        }
    });
    std::vector<bool> isDate;
    forEachChild(childOf(styles, "cellXfs"), "xf", [&](pugi::xml_node style) {
        const unsigned id = style.attribute("numFmtId").as_uint();
        isDate.push_back(isBuiltInDateFormat(id) || dateFormats.contains(id));
    });
    return isDate;
}

/// From 1, for a reference such as "AB12". It is 0 if there is no reference.
std::size_t columnOfReference(std::string_view reference) {
    std::size_t column = 0;
    for (const char letter : reference.substr(0, 3)) {
        column = letter >= 'A' && letter <= 'Z' ? 26 * column + (letter - 'A' + 1) : column;
    }
    return column;
}

Cell cellOf(pugi::xml_node node, const std::vector<std::string>& sharedStrings,
            const std::vector<bool>& isDateStyle) {
    const std::string_view type = node.attribute("t").as_string("n");
    const pugi::xml_text stored = childOf(node, "v").text();
    const std::string value = stored.get();
    if (type == "inlineStr") {
        return Cell(stringIn(childOf(node, "is")));
    }
    if (value.empty()) {
        // Only a spreadsheet program saves the results of formulas.
        const pugi::xml_node formula = childOf(node, "f");
        return Cell(formula.empty() || type == "str" ? ""
                                                     : std::string("=") + formula.child_value());
    }
    if (type == "s") {
        if (stored.as_ullong() >= sharedStrings.size()) {
            throw DataError(damagedWorkbook);
        }
        return Cell(sharedStrings[stored.as_ullong()]);
    }
    if (type == "b") {
        return Cell(stored.as_bool() ? "TRUE" : "FALSE");
    }
    const std::size_t style = node.attribute("s").as_uint();
    if (type == "d" || (type == "n" && style < isDateStyle.size() && isDateStyle[style])) {
        return Cell(value + " (a date or a time)");
    }
    Cell cell(value);
    if (type == "n") { // A stored number does not depend on anyone's decimal mark.
        cell.mark = 0;
        cell.markCouldGroup = false;
    }
    return cell;
}

bool isMainPart(const std::string& name) {
    return lowerCase(name) == "xl/workbook.xml";
}

} // namespace

bool isWorkbook(const ZipReader& zip) {
    return std::ranges::any_of(zip.names(), isMainPart);
}

Workbook::Workbook(const ZipReader& zip) : zip_(zip) {
    for (std::size_t index = 0; const std::string& name : zip.names()) {
        parts_[lowerCase(name)] = index++;
    }
    std::map<std::string, std::string> partWithId;
    const XmlPart links(unpack("xl/_rels/workbook.xml.rels"));
    forEachChild(links.root(), "Relationship", [&](pugi::xml_node link) {
        const std::string target = link.attribute("Target").value();
        const std::string part = target.starts_with('/') ? target.substr(1) : "xl/" + target;
        const std::string_view type = link.attribute("Type").value();
        partWithId[link.attribute("Id").value()] = part;
        stringsPart_ = type.ends_with("/sharedStrings") ? part : stringsPart_;
        stylesPart_ = type.ends_with("/styles") ? part : stylesPart_;
    });
    const XmlPart book(unpack("xl/workbook.xml"));
    forEachChild(childOf(book.root(), "sheets"), "sheet", [&](pugi::xml_node sheet) {
        const pugi::xml_attribute id = sheet.find_attribute(
            [](pugi::xml_attribute each) { return withoutPrefix(each.name()) == "id"; });
        sheetNames_.emplace_back(sheet.attribute("name").value());
        sheetParts_.push_back(partWithId[id.value()]);
        if (sheetNames_.size() > limits::sheets) {
            throw DataError(
                "the workbook has more than the limit of 1,000 sheets; save one as CSV");
        }
    });
}

std::string Workbook::unpack(const std::string& name) {
    const auto part = parts_.find(lowerCase(name));
    if (part == parts_.end()) {
        throw DataError(damagedWorkbook);
    }
    std::optional<std::string> bytes = zip_.read(part->second, bytesLeft_);
    if (!bytes) {
        throw DataError("the workbook unpacks to more than the limit of 64 MB; save the sheet "
                        "that you need as CSV");
    }
    bytesLeft_ -= bytes->size();
    return std::move(*bytes);
}

void Workbook::readSharedParts() {
    if (!stringsPart_.empty()) {
        const XmlPart strings(unpack(std::exchange(stringsPart_, {})));
        forEachChild(strings.root(), "si",
                     [this](pugi::xml_node item) { sharedStrings_.push_back(stringIn(item)); });
    }
    if (!stylesPart_.empty()) {
        isDateStyle_ = dateStylesIn(XmlPart(unpack(std::exchange(stylesPart_, {}))).root());
    }
}

TableRows Workbook::rowsOfSheet(std::size_t index) {
    readSharedParts();
    const XmlPart sheet(unpack(sheetParts_[index]));
    Rows rows;
    std::size_t line = 0;
    std::size_t cells = 0;
    std::size_t textBytes = 0;
    forEachChild(childOf(sheet.root(), "sheetData"), "row", [&](pugi::xml_node rowNode) {
        line = rowNode.attribute("r").as_ullong(line + 1);
        TableRow row{line};
        std::size_t column = 0;
        forEachChild(rowNode, "c", [&](pugi::xml_node node) {
            column = std::max(column + 1, columnOfReference(node.attribute("r").value()));
            if (Cell cell = cellOf(node, sharedStrings_, isDateStyle_); !cell.isEmpty()) {
                refuseIfTooWide(column);
                textBytes += cell.isText() ? cell.text.size() : 0;
                if (textBytes > limits::fileBytes) {
                    throw DataError("the sheet has more than the limit of 16 MB of text");
                }
                row.cells.resize(column - 1, Cell(""));
                row.cells.push_back(std::move(cell));
            }
        });
        cells += row.cells.size();
        if (!row.cells.empty()) {
            rows.push_back(std::move(row));
        }
        refuseIfTooLarge(std::max(rows.size(), spareLines) - spareLines, cells);
    });
    return {std::move(rows), '\t'};
}

} // namespace impulselab
