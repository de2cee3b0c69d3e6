#pragma once

#include "gui/presenter/talk.h"
#include "lessons/reading/built_in.h"

#include <QDialog>
#include <QWidget>
#include <functional>

class QListWidget;

namespace impulselab {

/// Puts a playlist together, saves it, and starts it.
class PlaylistDialog : public QDialog {
    Q_OBJECT

public:
    /// With no path, it has the playlist that was last open. Throws std::runtime_error if the file
    /// at `path` cannot be read.
    PlaylistDialog(const QString& path, QWidget* parent);

    /// Asks first if there are changes to lose.
    void reject() override;

signals:
    void presentChosen(const impulselab::Talk& talk);

private:
    QWidget* newEditButtons();
    QWidget* newFileButtons();
    void add(const PlaylistItem& item);
    void moveCurrent(int offset);
    void showItems(int current);
    void load(const QString& path);
    void save(const std::function<void()>& then);
    void secureChanges(const std::function<void()>& then);
    void attempt(const std::function<void()>& action);

    Playlist builtIn_ = builtInItems(courseFiles() + galleryFiles());
    Playlist playlist_;
    Playlist saved_;
    QString path_;
    QListWidget* offered_;
    QListWidget* chosen_;
};

} // namespace impulselab
