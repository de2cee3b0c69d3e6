#pragma once

#include "gui/session/cursor_panel.h"

class QLabel;
class QTextEdit;

namespace impulselab {

/// The engine's own source, at the line that emitted the event in focus.
class SourcePanel : public CursorPanel {
    Q_OBJECT

public:
    explicit SourcePanel(Session& session, QWidget* parent = nullptr);

    /// The path from the project's root, which is also that of the embedded copy.
    static QString fileOf(const std::source_location& where);

protected:
    void refresh() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void showFile(const QString& file);
    void markLine(int line);

    QLabel* place_;
    QTextEdit* text_;
    QString file_;
};

} // namespace impulselab
