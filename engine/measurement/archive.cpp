#include "engine/measurement/archive.h"

#include "engine/measurement/other_files.h"
#include "engine/measurement/table.h"
#include "engine/scene/limits.h"
#include "engine/scene/spelling.h"

namespace impulselab {
namespace {

bool isTableOfData(const std::string& name) {
    return (name.ends_with(".csv") || name.ends_with(".tsv") || name.ends_with(".txt")) &&
           ('/' + name).find("/meta/") == std::string::npos && !name.starts_with("__macosx/");
}

} // namespace

std::vector<ArchivedFile> tablesInArchive(const ZipReader& zip) {
    const std::vector<std::string> names = zip.names();
    std::vector<ArchivedFile> files;
    std::size_t room = limits::fileBytes;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string& name = names[index];
        if (const std::string_view advice = adviceForZipWith(name); !advice.empty()) {
            throw DataError(std::string(advice));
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
