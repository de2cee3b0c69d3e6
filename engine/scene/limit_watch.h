#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace impulselab {

/// Follows the brackets of a file's text, to refuse what is past a limit before any time or memory
/// is spent on building it, and a key that is given twice, of which the parser would keep the last.
class LimitWatch {
public:
    /// Takes each character outside strings and comments, with the one before it and the text from
    /// there on. For a string, `span` reaches to its closing mark. Throws SceneError.
    void see(char previous, std::string_view rest, std::size_t span);

private:
    struct Container {
        std::string_view key; ///< Empty for an item of a list.
        bool isList;
        bool holdsCoordinates;
        std::size_t most;
        std::size_t index = 0;
        std::set<std::string_view> keys{};
    };

    void open(bool isList);
    void checkCoordinate(std::string_view rest) const;
    std::string path() const;

    std::string_view key_;
    std::vector<Container> open_;
};

} // namespace impulselab
