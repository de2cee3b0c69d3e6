#include "tests/support/made_up_films/encoder.h"

#include <QDataStream>
#include <QFile>

#include <stdexcept>

namespace impulselab::test::made_up {
namespace {

template <class... Fields>
QByteArray packed(QDataStream::ByteOrder order, Fields... fields) {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setByteOrder(order);
    (stream << ... << fields);
    return bytes;
}

} // namespace

// The frames go down the pipe in IVF, which is the simplest container that gives each one a time.
Encoder::Encoder(const MadeUpFilm& film, QString path)
    : film_(film), path_(std::move(path)), ticksPerSecond_(static_cast<int>(film.frameRate)) {
    if (film.variableRate || ticksPerSecond_ != film.frameRate) {
        ticksPerSecond_ = 1000;
    }
    ffmpeg_.start("ffmpeg", arguments());
    if (!ffmpeg_.waitForStarted()) {
        fail();
    }
    constexpr auto order = QDataStream::LittleEndian;
    ffmpeg_.write("DKIF" + packed(order, quint16{0}, quint16{32}) + "I420" +
                  packed(order, static_cast<quint16>(film.size.width()),
                         static_cast<quint16>(film.size.height()), ticksPerSecond_, 1, qint64{0}));
}

QStringList Encoder::arguments() const {
    const std::array turns{"null", "transpose=cclock", "hflip,vflip", "transpose=clock"};
    const QString options = QString("-v error -y -probesize 32 -f ivf -i pipe:0 -vf %1 "
                                    "-fps_mode passthrough -enc_time_base 1:%2 -colorspace bt709 "
                                    "-color_primaries bt709 -color_trc bt709 -g 60")
                                .arg(turns.at(film_.quarterTurns))
                                .arg(ticksPerSecond_);
    return options.split(' ') + codecArguments() + QStringList{"file:" + path_};
}

QStringList Encoder::codecArguments() const {
    QString options;
    int rateFactor = film_.compression;
    switch (film_.codec) {
    case MadeUpFilm::Codec::H264:
        options = "libx264 -preset superfast -bf ";
        options += path_.endsWith(".avi", Qt::CaseInsensitive) ? "2 -b_strategy 0" : "0";
        break;
    case MadeUpFilm::Codec::Hevc:
        options = "libx265 -preset ultrafast -tag:v hvc1 -x265-params log-level=error";
        break;
    case MadeUpFilm::Codec::Vp8:
        options = "libvpx -deadline realtime -cpu-used -8 -b:v 8M";
        rateFactor = 2 * rateFactor - 28;
        break;
    case MadeUpFilm::Codec::Vp9:
        options = "libvpx-vp9 -deadline realtime -cpu-used 8 -b:v 0";
        rateFactor = 2 * rateFactor - 16;
        break;
    }
    options += film_.bitRate > 0 ? QString(" -b:v %1").arg(film_.bitRate)
                                 : QString(" -crf %1").arg(rateFactor);
    return ("-c:v " + options).split(' ');
}

void Encoder::add(const QByteArray& frame, double time) {
    ffmpeg_.write(packed(QDataStream::LittleEndian, static_cast<quint32>(frame.size()),
                         qRound64(time * ticksPerSecond_)));
    ffmpeg_.write(frame.constData(), frame.size());
    while (ffmpeg_.bytesToWrite() > 0) {
        if (!ffmpeg_.waitForBytesWritten(-1)) {
            fail();
        }
    }
}

void Encoder::finish() {
    ffmpeg_.closeWriteChannel();
    ffmpeg_.waitForFinished(-1);
    if (ffmpeg_.exitStatus() != QProcess::NormalExit || ffmpeg_.exitCode() != 0) {
        fail();
    }
    if (film_.quarterTurns != 0) {
        writeRotationFlag();
    }
}

// Versions of ffmpeg differ in how they set this flag, so we write the track header's matrix.
void Encoder::writeRotationFlag() const {
    QFile file(path_);
    const qsizetype header =
        file.open(QIODevice::ReadWrite) ? file.readAll().lastIndexOf("tkhd") : -1;
    if (header < 0) {
        throw std::runtime_error("Only an MP4 or MOV file can have a rotation flag.");
    }
    constexpr int matrixOffset = 44;
    constexpr std::array cosines{65536, 0, -65536, 0};
    const int cosine = cosines.at(film_.quarterTurns);
    const int sine = cosines.at((film_.quarterTurns + 3) % 4);
    file.seek(header + matrixOffset);
    file.write(packed(QDataStream::BigEndian, cosine, sine, 0, -sine, cosine, 0));
}

void Encoder::fail() {
    ffmpeg_.waitForFinished();
    const QString reason = QString::fromLocal8Bit(ffmpeg_.readAllStandardError());
    throw std::runtime_error(QString("ffmpeg could not write %1: %2")
                                 .arg(path_, reason.isEmpty() ? ffmpeg_.errorString() : reason)
                                 .toStdString());
}

} // namespace impulselab::test::made_up
