#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct zip;

namespace impulselab {

bool isZip(std::string_view bytes);

/// Reads a zip in memory. Its functions throw DataError if that is damaged.
class ZipReader {
public:
    /// The bytes must outlive it.
    explicit ZipReader(std::string_view bytes);

    std::vector<std::string> names() const;

    /// Nothing if the file is larger than `room`. The sizes that a zip states may be false, so
    /// this counts what comes out.
    std::optional<std::string> read(std::size_t index, std::size_t room) const;

private:
    std::unique_ptr<zip, void (*)(zip*)> zip_;
};

/// Takes each file's name and bytes.
std::string zipOf(const std::map<std::string, std::string>& files);

} // namespace impulselab
