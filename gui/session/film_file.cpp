#include "gui/session/film_file.h"

#include "engine/scene/limits.h"

#include <QDir>
#include <QtMath>
#include <nlohmann/json.hpp>

namespace impulselab {
namespace {

constexpr Range anyFilmTime{-1e6, 1e6};

/// With links followed, so that ".." means the same here as in a file manager.
QDir realFolderOf(const QString& file) {
    const QDir folder = file.isEmpty() ? QDir::root() : QFileInfo(file).absoluteDir();
    return {folder.exists() ? folder.canonicalPath() : folder.absolutePath()};
}

QString readFilmPath(ObjectReader& reader, const QString& scenePath) {
    const QString given = QString::fromStdString(reader.text("path"));
    if (given.isEmpty() || given.startsWith('\\') || QDir::isAbsolutePath(given)) {
        reader.refuse("path", "give the film's path from the scene's folder, such as drop.mp4");
    }
    const QDir folder = realFolderOf(scenePath);
    const QString named = QDir::cleanPath(folder.filePath(given));
    const QString beside = folder.filePath(QFileInfo(given).fileName());
    return !QFileInfo::exists(named) && QFileInfo::exists(beside) ? beside : named;
}

QString relativeFilmPath(const QString& path, const QString& scenePath) {
    const QString name = QFileInfo(path).fileName();
    const QString relative =
        realFolderOf(scenePath).relativeFilePath(realFolderOf(path).filePath(name));
    return QDir::isAbsolutePath(relative) ? name : relative; // It is on another drive.
}

Vec2 axisOfTurn(double degrees, double scale) {
    return scale * Vec2{std::cos(qDegreesToRadians(degrees)), std::sin(qDegreesToRadians(degrees))};
}

double degreesOfTurn(const Similarity& similarity) {
    return qRadiansToDegrees(turnBetween({1, 0}, similarity.xAxis));
}

SteadyingAt readSteadying(const nlohmann::json& item, const std::string& path) {
    constexpr std::array<Range, 5> ranges{
        {anyFilmTime, {-1e6, 1e6}, {-1e6, 1e6}, {-180, 180}, {0.01, 100}}};
    if (!item.is_array() || item.size() != ranges.size()) {
        throw SceneError(path + ": give a list of five numbers: time, x, y, degrees and zoom");
    }
    const auto number = [&](std::size_t i) {
        return std::get<double>(
            readValue(item[i], {"", ValueKind::Number, "", ranges.at(i)}, path));
    };
    return {number(0), {axisOfTurn(number(3), number(4)), {number(1), number(2)}}};
}

nlohmann::json writeSteadying(const SteadyingAt& at) {
    const auto to = [](double parts, double value) { return std::round(parts * value) / parts; };
    const Similarity& move = at.steadying;
    return {to(1e5, at.time), to(1e2, move.shift.x), to(1e2, move.shift.y),
            to(1e3, degreesOfTurn(move)), to(1e5, length(move.xAxis))};
}

} // namespace

SceneFilm readSceneFilm(ObjectReader reader, const QString& scenePath) {
    const auto number = [&](const char* key, Range range, double usual) {
        return std::get<double>(reader.value({key, ValueKind::Number, "", range}).value_or(usual));
    };
    SceneFilm film{readFilmPath(reader, scenePath),
                   QString::fromStdString(reader.text("fingerprint")).toLower(),
                   {number("from", {0, anyFilmTime.max}, 0),
                    number("to", {0, anyFilmTime.max}, VideoPart{}.to)},
                   number("start", anyFilmTime, 0),
                   number("slowness", {1e-4, 1e4}, 1)};
    if (film.fingerprint.isEmpty()) {
        reader.refuse("fingerprint", "this is missing; open the film, and measure it again");
    }
    if (film.part.to <= film.part.from) {
        reader.refuse("to", "the part has no length; make this later than from");
    }
    film.placement = {
        axisOfTurn(number("angleDegrees", {-360, 360}, 0),
                   reader.required<double>({"metresPerPixel", ValueKind::Number, "", {1e-9, 1e3}})),
        reader.required<Vec2>(
            {"position", ValueKind::Vector, "m", {-limits::coordinate, limits::coordinate}})};
    reader.each("steadying", SceneFilm::mostSteadyings,
                [&](const nlohmann::json& item, const std::string& path) {
                    film.steadyings.push_back(readSteadying(item, path));
                });
    if (!std::ranges::is_sorted(film.steadyings, {}, &SteadyingAt::time)) {
        reader.refuse("steadying", "these are not in order of time; sort them");
    }
    return film;
}

nlohmann::json writeSceneFilm(const SceneFilm& film, const QString& scenePath) {
    const Similarity& placement = film.placement;
    nlohmann::json all{{"path", relativeFilmPath(film.path, scenePath).toStdString()},
                       {"fingerprint", film.fingerprint.toStdString()},
                       {"from", film.part.from},
                       {"start", film.start},
                       {"slowness", film.slowness},
                       {"metresPerPixel", length(placement.xAxis)},
                       {"angleDegrees", degreesOfTurn(placement)},
                       {"position", nlohmann::json::array({placement.shift.x, placement.shift.y})}};
    if (std::isfinite(film.part.to)) {
        all["to"] = film.part.to;
    }
    for (const SteadyingAt& at : film.steadyings) {
        all["steadying"].push_back(writeSteadying(at));
    }
    return all;
}

} // namespace impulselab
