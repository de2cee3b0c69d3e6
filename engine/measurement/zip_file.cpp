#include "engine/measurement/zip_file.h"

#include "engine/measurement/table.h"

#include <zip.h>

#include <array>

namespace impulselab {
namespace {

constexpr const char* damagedZip = "the zip is damaged, cut off or locked; export it again";

using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

ZipSource sourceOf(std::string_view bytes) {
    return {zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free};
}

/// The zip takes a share in the source.
zip_t* openZip(zip_source_t& source, int flags) {
    zip_t* opened = zip_open_from_source(&source, flags, nullptr);
    if (opened == nullptr) {
        throw DataError(damagedZip);
    }
    zip_source_keep(&source);
    return opened;
}

} // namespace

bool isZip(std::string_view bytes) {
    return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06");
}

ZipReader::ZipReader(std::string_view bytes)
    : zip_(openZip(*sourceOf(bytes), ZIP_RDONLY), zip_discard) {}

std::vector<std::string> ZipReader::names() const {
    std::vector<std::string> all(zip_get_num_entries(zip_.get(), 0));
    for (std::size_t index = 0; index < all.size(); ++index) {
        const char* name = zip_get_name(zip_.get(), index, 0);
        all[index] = name == nullptr ? "" : name;
    }
    return all;
}

std::optional<std::string> ZipReader::read(std::size_t index, std::size_t room) const {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(zip_.get(), index, 0), zip_fclose);
    std::string bytes;
    std::array<char, 65'536> block{};
    while (bytes.size() <= room) {
        const zip_int64_t size = file ? zip_fread(file.get(), block.data(), block.size()) : -1;
        if (size < 0) {
            throw DataError(damagedZip);
        }
        if (size == 0) {
            return bytes;
        }
        bytes.append(block.data(), size);
    }
    return std::nullopt;
}

std::string zipOf(const std::map<std::string, std::string>& files) {
    const ZipSource result = sourceOf({});
    zip_t* archive = openZip(*result, ZIP_TRUNCATE);
    bool isWhole = true;
    for (const auto& [name, bytes] : files) {
        ZipSource file = sourceOf(bytes);
        const bool isAdded = zip_file_add(archive, name.c_str(), file.get(), ZIP_FL_ENC_UTF_8) >= 0;
        if (isAdded) {
            zip_source_keep(file.get());
        }
        isWhole = isWhole && isAdded;
    }
    if (!isWhole || zip_close(archive) != 0) {
        zip_discard(archive);
        throw DataError("the zip could not be made");
    }
    zip_stat_t about{};
    zip_source_stat(result.get(), &about);
    std::string bytes(about.size, '\0');
    zip_source_open(result.get());
    zip_source_read(result.get(), bytes.data(), bytes.size());
    zip_source_close(result.get());
    return bytes;
}

} // namespace impulselab
