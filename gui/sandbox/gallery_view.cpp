#include "gui/sandbox/gallery_view.h"

#include "gui/session/presentation.h"
#include "gui/text/words.h"
#include "gui/workbench/cards.h"
#include "lessons/reading/built_in.h"
#include "lessons/reading/lesson_file.h"

#include <QFileInfo>
#include <QList>
#include <QPushButton>
#include <QShowEvent>

namespace impulselab {

void GalleryView::showEvent(QShowEvent* /*event*/) {
    if (layout() != nullptr) {
        return;
    }
    QList<Card*> cards;
    for (const FileGroup& group : galleryGroups()) {
        for (const QString& file : group.files) {
            const Scene scene = loadSceneFile(file);
            const Presentation shown = Presentation::of(scene);
            cards.append(new Card(
                QFileInfo(file).baseName(), toQString(scene.title), toQString(scene.description),
                Picture{shown.setupFor(scene), shown.pictureTime, shown.view, shown.overlays}));
            connect(cards.back(), &QPushButton::clicked, this,
                    [this, file] { emit demoChosen(file); });
            cards.back()->setSection(group.title);
        }
    }
    setLayout(newCardPage(
        tr("Demos that are ready to show"),
        tr("Each opens in the sandbox with its own sliders and charts. Change anything you like."),
        {}, {newCardGrid(cards)}));
}

} // namespace impulselab
