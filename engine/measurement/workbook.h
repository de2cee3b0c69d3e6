#pragma once

#include "engine/measurement/rows.h"
#include "engine/measurement/zip_file.h"
#include "engine/scene/limits.h"

namespace impulselab {

/// Whether the zip is an Excel workbook (.xlsx).
bool isWorkbook(const ZipReader& zip);

/// Reads the cells of an .xlsx workbook. Every function throws DataError if the workbook is damaged
/// or past a limit.
class Workbook {
public:
    /// The zip must outlive it.
    explicit Workbook(const ZipReader& zip);

    const std::vector<std::string>& sheetNames() const { return sheetNames_; }

    /// A formula gives the result that was saved with it. A date or a time of day becomes text.
    TableRows rowsOfSheet(std::size_t index);

private:
    std::string unpack(const std::string& name);
    void readSharedParts();

    const ZipReader& zip_;
    std::map<std::string, std::size_t> parts_; ///< Their places in the zip, by lower-case name.
    std::size_t bytesLeft_ = limits::workbookXmlBytes;
    std::vector<std::string> sheetNames_;
    std::vector<std::string> sheetParts_;
    std::string stringsPart_;
    std::string stylesPart_;
    std::vector<std::string> sharedStrings_;
    std::vector<bool> isDateStyle_;
};

} // namespace impulselab
