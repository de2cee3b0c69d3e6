#pragma once

#include <QStringList>
#include <cstdint>
#include <optional>

namespace impulselab {

enum class Language : std::uint8_t { Python, Cpp };

/// A student's folder, and the commands that they chose for it.
///
/// The commands are kept with the user's own settings, and never in the folder. So nothing that
/// comes from somebody else can name one.
struct Project {
    QString folder;
    QString build{}; ///< May be empty.
    QString run{};

    /// With the commands that suit a starter.
    static Project usual(const QString& folder, Language language);

    /// With the commands that were last chosen for the folder, if any were.
    static std::optional<Project> known(const QString& folder);
    static std::optional<Project> last();
    static void forgetLast();
    void remember() const;

    /// The files whose saving starts a run. What a build or a run writes must not, so they are
    /// those with a programming language's suffix, and those that the commands name.
    QStringList sources() const;
};

/// Throws std::runtime_error, and replaces no file.
void writeStarter(const QString& folder, Language language);

} // namespace impulselab
