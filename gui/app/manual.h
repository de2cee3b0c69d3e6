#pragma once

#include <QDialog>
#include <QUrl>

class QLineEdit;
class QListWidget;

namespace impulselab {

class ManualBrowser;

/// The pages of docs/, which are built in, with a search.
class Manual : public QDialog {
    Q_OBJECT

public:
    explicit Manual(QWidget* parent);

private:
    /// A heading, and the words under it.
    struct Section {
        QString page;
        QString pageTitle;
        QString heading;
        QString words;
    };

    void search();
    void follow(const QUrl& link);
    void showSection(const QString& page, const QString& anchor);

    QList<Section> sections_;
    QLineEdit* query_;
    QListWidget* found_;
    ManualBrowser* browser_;
    QString page_;
};

} // namespace impulselab
