#pragma once

#include "gui/comparison.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QVBoxLayout;

namespace impulselab {

/// Chooses a scene, and changes its starting state: the world's switches and the selected body.
class SandboxPanel : public QWidget {
    Q_OBJECT

public:
    SandboxPanel(Session& session, Comparison& comparison, QWidget* parent = nullptr);

    /// The scenes that are built in; the first is the one to start with.
    static QStringList exampleFiles();

signals:
    void fileRequested();
    void lossesRequested();
    void exampleChosen(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void rebuild();
    void addControl(const std::string& path, const QString& label, Interval ends = {});
    void change(const std::string& path, const PropertyValue& value);

    Session& session_;
    QLabel* title_;
    QLabel* description_;
    QVBoxLayout* controls_;
};

} // namespace impulselab
