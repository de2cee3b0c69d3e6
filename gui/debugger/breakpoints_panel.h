#pragma once

#include "gui/session/session.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;

namespace impulselab {

/// A short form for adding a breakpoint, and the list of those that are set.
class BreakpointsPanel : public QWidget {
    Q_OBJECT

public:
    explicit BreakpointsPanel(Session& session, QWidget* parent = nullptr);

private:
    /// A breakpoint with its bodies by name, so that it outlives changes to the scene.
    struct Wish {
        Breakpoint::Kind kind;
        Phase phase;
        std::array<std::string, 2> bodies; ///< Empty for any.
        std::string quantity;
        double value = 0;

        /// Throws std::invalid_argument if the scene lacks what it names.
        Breakpoint in(const std::vector<std::string>& names) const;
        QString text() const;
    };

    void listBodies();
    void rename(const std::string& old, const std::string& name);
    void showFieldsOfKind();
    void add();
    void removeCurrent();
    void armTicked();

    Session& session_;
    QFormLayout* form_;
    QComboBox* kind_;
    QComboBox* phase_;
    QComboBox* first_;
    QComboBox* second_;
    QLineEdit* quantity_;
    QLineEdit* value_;
    QLabel* problem_;
    QListWidget* list_;
    std::vector<Wish> wishes_; ///< One for each row of the list.
    QList<int> armedRows_;
};

} // namespace impulselab
