#include "workshop/cases/case.h"

#include <nlohmann/json.hpp>

namespace impulselab::workshop {

Case::Case(QString title, Scene scene) : title_(std::move(title)), scene_(std::move(scene)) {
    scene_.title = title_.toStdString();
}

Scene stillScene(std::vector<BodySpec> bodies) {
    Scene scene{.world = {.gravity = {}, .continuous = false}, .bodies = std::move(bodies)};
    char letter = 'a';
    for (BodySpec& body : scene.bodies) {
        body.name = body.name.empty() ? std::string(1, letter++) : body.name;
    }
    return scene;
}

Scene impactScene(std::vector<BodySpec> bodies) {
    Scene scene = stillScene(std::move(bodies));
    scene.world.continuous = true;
    return scene;
}

Json toJson(const ShapeSpec& shape) {
    if (shape.kind == ShapeKind::Circle) {
        return {{"type", "circle"}, {"radius", shape.radius}};
    }
    if (shape.kind == ShapeKind::Box) {
        return {{"type", "box"}, {"width", shape.width}, {"height", shape.height}};
    }
    Json vertices = Json::array();
    for (const Vec2 vertex : shape.vertices) {
        vertices.push_back(toJson(vertex));
    }
    return {{"type", "polygon"}, {"vertices", vertices}};
}

Json toJson(const BodySpec& body) {
    return {{"shape", toJson(body.shape)},
            {"position", toJson(body.position)},
            {"angleDegrees", body.angleDegrees}};
}

} // namespace impulselab::workshop
