#pragma once

#include "gui/documents/document.h"

#include <QCoreApplication>

class QWidget;

namespace impulselab {

/// Asks the user what is needed to save a document, to replace it, or to bring it back after a
/// crash. Every function returns at once, and calls `then` later if the user goes through with it.
class DocumentPrompts {
    Q_DECLARE_TR_FUNCTIONS(DocumentPrompts)

public:
    using Next = std::function<void()>;

    DocumentPrompts(Document& document, QWidget* window) : document_(document), window_(window) {}

    void save(const Next& then = {});
    void saveAs(const Next& then = {});

    /// Calls `then` once the document has no unsaved work: at once, or when the user has answered.
    void askToSaveChanges(const Next& then);

    /// Offers the newest work that a crash has left behind, if there is any.
    void offerRecovery();

private:
    void saveTo(const QString& path, const Next& then);

    Document& document_;
    QWidget* window_;
};

} // namespace impulselab
