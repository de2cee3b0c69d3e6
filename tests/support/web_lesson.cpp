#include "tests/support/web_lesson.h"

#include "gui/export/web/web_lesson.h"
#include "lessons/reading/lesson_file.h"
#include "tests/support/checks.h"

namespace impulselab::test {

WebLesson::WebLesson(const QByteArray& pages, Kind kind, QSize size)
    : WebLesson(std::make_shared<QTemporaryDir>(), pages, kind, size) {}

WebLesson::WebLesson(std::shared_ptr<QTemporaryDir> folder, const QByteArray& pages, Kind kind,
                     QSize size)
    : Browser(size, folder->path(), kind), folder_(std::move(folder)) {
    QFile::copy(PROJECT_ROOT "/lessons/course/bounce/ball.json", folder_->filePath("ball.json"));
    const QString lesson = writeFile(
        folder_->filePath("lesson.md"),
        "---\nversion: 1\ntitle: T\nword: ball = A round body that is dropped here, and that "
        "has a long meaning which needs several lines on a phone.\n---\n" +
            pages);
    open(writeFile(folder_->filePath("page.html"), webPageOf(loadLesson(lesson))));
    evaluate(recordingIsOpen);
}

void WebLesson::enter(const QString& selector, const QString& words) {
    evaluate(QString("document.querySelector('%1').value = ''").arg(selector));
    type(selector, words + '\n');
    evaluate(recordingIsOpen);
}

void WebLesson::seek(double share) {
    evaluate(QString("%1.then(() => { const time = document.querySelector('.time'); time.value = "
                     "Math.round(%2 * time.max); time.dispatchEvent(new Event('input')); })")
                 .arg(recordingIsOpen)
                 .arg(share));
}

QString WebLesson::resultOf(int question) {
    return evaluate(QString("(({standing, answer}) => standing + (answer ? ': ' + answer : ''))"
                            "(JSON.parse(Object.values(localStorage)[0] || 'null')?.questions[%1] "
                            "|| {standing: 'open'})")
                        .arg(question))
        .toString();
}

} // namespace impulselab::test
