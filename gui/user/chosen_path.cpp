#include "gui/user/chosen_path.h"

#include "gui/user/user_folder.h"

namespace impulselab {

CoursePath chosenPath() {
    return userSettings().value("course/path") == "physics" ? CoursePath::Physics
                                                            : CoursePath::Engine;
}

void choosePath(CoursePath path) {
    userSettings().setValue("course/path", coursePathNames.at(static_cast<std::size_t>(path)));
}

} // namespace impulselab
