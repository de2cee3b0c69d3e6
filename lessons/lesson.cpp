#include "lessons/lesson.h"

#include "engine/scene/property_path.h"

namespace impulselab {

void Slider::check(Scene& scene) const {
    const PropertyInfo info = findProperty(scene, path).info;
    info.checked(min);
    info.checked(max);
    if (min >= max) {
        throw SceneError("the slider has no range; give its lower end first");
    }
}

} // namespace impulselab
