#include "engine/measurement/archive.h"

#include "engine/measurement/table.h"
#include "engine/measurement/zip_file.h"
#include "engine/scene/limits.h"
#include "engine/scene/spelling.h"

namespace impulselab {
namespace {

constexpr std::string_view oldWorkbookMark = "\xD0\xCF\x11\xE0";
constexpr const char* workbookAdvice =
    "this is a workbook; copy its cells and paste them here, or save the sheet as CSV";

bool belongsToWorkbook(const std::string& name) {
    return name == "[content_types].xml" || name == "content.xml" || name.ends_with(".iwa");
}

bool isTableOfData(const std::string& name) {
    return (name.ends_with(".csv") || name.ends_with(".tsv") || name.ends_with(".txt")) &&
           ('/' + name).find("/meta/") == std::string::npos && !name.starts_with("__macosx/");
}

} // namespace

bool isArchive(std::string_view bytes) {
    return isZip(bytes) || bytes.starts_with(oldWorkbookMark);
}

std::vector<ArchivedFile> tablesInArchive(std::string_view bytes) {
    if (bytes.starts_with(oldWorkbookMark)) {
        throw DataError(workbookAdvice);
    }
    const ZipReader zip(bytes);
    const std::vector<std::string> names = zip.names();
    std::vector<ArchivedFile> files;
    std::size_t room = limits::fileBytes;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string& name = names[index];
        if (belongsToWorkbook(lowerCase(name))) {
            throw DataError(workbookAdvice);
        }
        if (!isTableOfData(lowerCase(name))) {
            continue;
        }
        if (files.size() == limits::tablesInZip) {
            throw DataError("the zip holds more than the limit of 100 tables; open one of them");
        }
        const std::size_t start = name.rfind('/') + 1;
        std::optional<std::string> table = zip.read(index, room);
        if (!table) {
            throw DataError(
                "the zip unpacks to more than the limit of 16 MB; export a shorter stretch");
        }
        files.push_back({name.substr(start, name.rfind('.') - start), std::move(*table)});
        room -= files.back().bytes.size();
    }
    return files;
}

} // namespace impulselab
