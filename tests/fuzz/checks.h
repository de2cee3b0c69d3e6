#pragma once

#include <string_view>

namespace impulselab {

/// Any bytes are either refused with a SceneError, or make a scene that can be written and read
/// back. Anything else throws std::logic_error, or whatever went wrong.
void checkSceneBytes(std::string_view bytes);

/// Any bytes make pages whose texts and drawings can be worked out; and if they have no fault, ones
/// that can be edited. Its scenes are those of the course.
void checkLessonBytes(std::string_view bytes);

/// Any bytes are either refused with a DataError, or make a table whose columns can be chosen and
/// searched for bounces, with results that are numbers.
void checkTableBytes(std::string_view bytes);

/// The bytes are the XML of a workbook's parts, with a form feed after each. They are zipped and
/// then checked as a table, because changing a zip's own bytes would only break its checksums.
void checkWorkbookBytes(std::string_view bytes);

/// Any bytes are either refused, or make a bundle whose files all lie inside its folder.
void checkBundleBytes(std::string_view bytes);

/// Any bytes are either refused, or make results that can be written and read back.
void checkResultsBytes(std::string_view bytes);

/// The bytes are a JSON list: a case's number, and then pairs of a place and a value, with which
/// our own answer to it is spoilt. Whatever results is judged, and gets a message unless it is
/// right.
void checkAnswerBytes(std::string_view bytes);

/// The check whose kind, such as "scene", the name starts with.
void checkBytes(std::string_view kind, std::string_view bytes);

} // namespace impulselab
