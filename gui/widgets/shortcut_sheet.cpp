#include "gui/widgets/shortcut_sheet.h"

#include "gui/text/words.h"
#include "gui/theme/look.h"
#include "gui/widgets/widgets.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QScrollArea>
#include <QWidget>
#include <algorithm>
#include <array>

namespace impulselab {
namespace {

using namespace Qt;

ShortcutGroup running() {
    return {Words::tr("Running"),
            {{{Key_Space}, Words::tr("Play or pause")},
             {{Key_R}, Words::tr("Reset")},
             {{CTRL | Key_1, CTRL | Key_2, CTRL | Key_3}, Words::tr("Build, Experiment, Step")},
             {{Key_Left, Key_Right}, Words::tr("Step back, or on")},
             {{Key_1, Key_2, Key_3, Key_4}, Words::tr("Size of a step")},
             {{Key_A}, Words::tr("Step at a pace for reading")},
             {{Key_F11, Key_F10, SHIFT | Key_F11}, Words::tr("Step into, over, out")},
             {{Key_P, Key_N}, Words::tr("Previous or next impact")}}};
}

ShortcutGroup inTheScene() {
    return {Words::tr("In the scene"),
            {{{Key_F6}, Words::tr("Go to the scene, or back to the side")},
             {{Key_BracketLeft, Key_BracketRight}, Words::tr("Select another body")},
             {{}, Words::tr("Move a body or a handle"), Words::tr("Shift+arrows")},
             {{SHIFT | Key_PageUp, SHIFT | Key_PageDown}, Words::tr("Turn it")},
             {{Key_Return}, Words::tr("Pick a lesson's next handle")},
             {{Key_Plus, Key_Minus, Key_F}, Words::tr("Zoom in, out, to fit")},
             {{}, Words::tr("Pan"), Words::tr("Ctrl+arrows")},
             {{}, Words::tr("Draw with a tool"), Words::tr("Arrows, Enter")},
             {{Key_Escape}, Words::tr("Put the tool down")}}};
}

ShortcutGroup editing() {
    return {Words::tr("Editing"),
            {{{CTRL | Key_Z, CTRL | Key_Y}, Words::tr("Undo, redo")},
             {{CTRL | Key_X, CTRL | Key_C, CTRL | Key_V}, Words::tr("Cut, copy, paste")},
             {{CTRL | Key_D, Key_Delete}, Words::tr("Duplicate, delete")},
             {{CTRL | Key_A}, Words::tr("Select all")},
             {{CTRL | Key_N, CTRL | Key_O}, Words::tr("New, open")},
             {{Key_T}, Words::tr("Stop or restart the stopwatch")},
             {{CTRL | Key_T}, Words::tr("Test two shapes")},
             {{CTRL | Key_Return}, Words::tr("Accept a form")},
             {{CTRL | Key_M}, Words::tr("Type measurements")},
             {{CTRL | Key_S, CTRL | SHIFT | Key_S}, Words::tr("Save, save as")}}};
}

ShortcutGroup anywhere() {
    return {Words::tr("The window"),
            {{{Key_Tab}, Words::tr("Next control, or link in the text")},
             {{ALT | Key_Left, ALT | Key_Right}, Words::tr("Previous or next page of a lesson")},
             {{CTRL | Key_Plus, CTRL | Key_Minus}, Words::tr("Larger or smaller text")},
             {{CTRL | SHIFT | Key_C}, Words::tr("Copy the figure")},
             {{Key_F1, SHIFT | Key_F1}, Words::tr("This sheet, the manual")},
             {{CTRL | Key_Q}, Words::tr("Quit")}}};
}

ShortcutGroup presenting() {
    return {Words::tr("Presenting"),
            {{{Key_F5, Key_Escape}, Words::tr("Start, stop")},
             {{Key_PageDown, Key_PageUp}, Words::tr("Go on, go back")},
             {{CTRL | Key_PageDown, CTRL | Key_PageUp}, Words::tr("A whole page on, or back")},
             {{Key_B, Key_Period}, Words::tr("Blank the screen")},
             {{Key_S, Key_C}, Words::tr("Spotlight, before-and-after card")},
             {{Key_V}, Words::tr("Hide or show the film")},
             {{Key_D, Key_E}, Words::tr("Draw with the pen, erase")}}};
}

void addGroup(QFormLayout& form, const ShortcutGroup& group) {
    QLabel* title = newLabel(group.title, "cardTitle");
    title->setContentsMargins(0, form.rowCount() > 0 ? 10 : 0, 0, 0);
    form.addRow(title);
    for (const ShortcutEntry& entry : group.entries) {
        QStringList keys;
        std::ranges::transform(entry.keys, std::back_inserter(keys), [](const QKeySequence& key) {
            return key.toString(QKeySequence::NativeText);
        });
        QLabel* name = newLabel(keys.isEmpty() ? entry.shownAs : keys.join("   "), "heading");
        name->setWordWrap(false);
        form.addRow(name, newLabel(entry.purpose));
    }
}

} // namespace

QList<ShortcutGroup> shortcutGroups() {
    return {running(), inTheScene(), editing(), anywhere(), presenting()};
}

void showShortcutSheet(QWidget* parent) {
    constexpr int groupsOnTheLeft = 2;
    auto* columns = newRow({}, 16, 24);
    const std::array forms{new QFormLayout, new QFormLayout};
    for (QFormLayout* form : forms) {
        form->setVerticalSpacing(3);
        form->setHorizontalSpacing(14);
        columns->addLayout(form, 1);
    }
    int placed = 0;
    for (const ShortcutGroup& group : shortcutGroups()) {
        addGroup(*forms[placed++ < groupsOnTheLeft ? 0 : 1], group);
    }

    auto* sheet = named(new QDialog(parent), "shortcutSheet");
    auto* close = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(close, &QDialogButtonBox::rejected, sheet, &QDialog::reject);
    QScrollArea* scroller = scrolling(holding(columns));
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    scroller->setFocusPolicy(Qt::TabFocus);
    scroller->setAccessibleName(Words::tr("Keyboard shortcuts"));
    sheet->setLayout(newColumn({scroller, close}, 8, 0));
    sheet->setWindowTitle(scroller->accessibleName());
    sheet->setAttribute(Qt::WA_DeleteOnClose);
    sheet->resize((QSize(920, 570) * magnificationOf(*parent)).boundedTo(parent->size()));
    sheet->open();
}

} // namespace impulselab
