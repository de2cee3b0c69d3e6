#pragma once

#include <cstddef>

/// What a scene file or a table may ask for. Past these it is refused before it can exhaust the
/// machine.
namespace impulselab::limits {

inline constexpr std::size_t fileBytes = std::size_t{16} * 1024 * 1024;
inline constexpr std::size_t nesting = 32;
inline constexpr std::size_t bodies = 50'000;
inline constexpr std::size_t vertices = 64;
inline constexpr std::size_t verticesOfOutline = 256;
inline constexpr std::size_t changes = 1000;
inline constexpr double coordinate = 1e6;

inline constexpr std::size_t rows = 200'000;
inline constexpr std::size_t columns = 1000;
inline constexpr std::size_t cells = 4'000'000;
inline constexpr std::size_t tablesInZip = 100;
inline constexpr std::size_t sheets = 1000;
inline constexpr std::size_t workbookXmlBytes = 4 * fileBytes;
inline constexpr std::size_t measurements = 20;
inline constexpr std::size_t peaks = 1000;
inline constexpr double reading = 1e15;

} // namespace impulselab::limits
