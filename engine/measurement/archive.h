#pragma once

#include "engine/measurement/zip_file.h"

namespace impulselab {

struct ArchivedFile {
    std::string title; ///< Its name, with no folder and no suffix.
    std::string bytes;
};

/// The text tables in it, except those in `meta/`. Nothing is written to disk. Throws DataError for
/// another program's document, a damaged zip, or one that unpacks past the limit.
std::vector<ArchivedFile> tablesInArchive(const ZipReader& zip);

} // namespace impulselab
