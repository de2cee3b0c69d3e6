#pragma once

#include "gui/sandbox/editor/editor.h"

#include <QString>
#include <QStringList>
#include <QWidget>
#include <functional>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QScrollArea;

namespace impulselab {

class PropertyField;

/// The starting values of what is selected, or else of the world.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Editor& editor, QWidget* parent = nullptr);

    /// Such as "ball", "joints[0]" or "world": the first part of its properties' paths.
    static std::string ownerOf(const Draft& draft);

signals:
    void lossesRequested();

private:
    struct Row {
        std::string owner;
        std::string_view name;
        PropertyField* field;
    };

    void refresh();
    void listSubjects();
    void rebuild();
    void addProperties(const std::string& owner);
    void addBodyRows();
    void addWorldRows();
    void addSwitch(const QString& title, const char* name, bool isOn,
                   const std::function<void(Settings&, bool)>& set);
    void change(const Row& row, const PropertyValue& value);
    void takeVertices();
    void attempt(const QString& label, const Document::Change& change,
                 Document::Step step = Document::Step::Whole);
    void showNote(const QString& text, const char* role);

    Editor& editor_;
    QComboBox* subjects_;
    QScrollArea* scroller_;
    QFormLayout* form_ = nullptr;
    QFormLayout* engineForm_ = nullptr; ///< While the world's rows are being made.
    bool showsEngine_ = false;
    QLabel* inertia_ = nullptr;
    QLineEdit* name_ = nullptr;
    QLineEdit* vertices_ = nullptr;
    QLabel* note_;
    std::vector<Row> rows_;
    QStringList listed_;
    QString builtFor_;
};

} // namespace impulselab
