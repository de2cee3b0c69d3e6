#include "tests/fuzz/checks.h"

#include "engine/scene/scene_file.h"

namespace impulselab {

void checkSceneBytes(std::string_view bytes) {
    Scene scene;
    try {
        scene = parseScene(bytes, "fuzz");
    } catch (const SceneError&) {
        return;
    }
    checkScene(scene);
    if (parseScene(writeScene(scene), "written") != scene) {
        throw std::logic_error("the scene does not read back equal");
    }
    const World world = makeWorld(scene);
    for (const Body& body : world.state().bodies) {
        if (!std::isfinite(body.inverseMass() + body.inverseInertia() +
                           length(body.pose.position))) {
            throw std::logic_error("a body was accepted that is not finite");
        }
    }
}

} // namespace impulselab
