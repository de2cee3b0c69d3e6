#pragma once

#include "gui/sandbox/film/dialog/film_review.h"
#include "gui/sandbox/film/dialog/film_tracking.h"

#include <QWidget>

#include <array>

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace impulselab {

/// Asks for what a film cannot tell: its subject, a length, its real frame rate and the masses.
class FilmForm : public QWidget {
    Q_OBJECT

public:
    explicit FilmForm(FilmTracking& tracking);

    TypedAboutFilm typed() const;
    void askForLength();
    void markFrameRate(bool isDoubtful);

signals:
    void typedIn();
    void subjectChosen();

private:
    QLineEdit* newField(const char* name, const QString& title);
    void showVideo();
    void showSubject();

    FilmTracking& tracking_;
    QFormLayout* form_;
    QComboBox* subject_;
    std::array<QLineEdit*, 2> masses_{};
    QLineEdit* length_ = nullptr;
    QLineEdit* frameRate_ = nullptr;
};

} // namespace impulselab
