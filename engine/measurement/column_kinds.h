#pragma once

#include "engine/measurement/table.h"

/// What one column looks like, by its heading or by its numbers.
namespace impulselab {

/// Whether its name, without its run, starts with one of these words.
bool isCalled(const Column& column, std::initializer_list<std::string_view> words);

/// Whether any word of its name is one of them.
bool mentions(const Column& column, std::initializer_list<std::string_view> words);

bool isIn(const Column& column, std::string_view base);
bool isCalledTime(const Column& column);
bool isCalledFrame(const Column& column);
bool isCalledHeight(const Column& column);

/// False if its unit or its name shows that it is something else, such as an acceleration.
bool couldBeHeight(const Column& column);

/// Its rows are separate experiments.
bool isCalledTrial(const Column& column);

/// Without its empty cells.
std::vector<double> numbersOf(const Column& column);

bool onlyRises(const Column& column);

std::vector<std::size_t> filledColumnsOf(const Table& table);
bool isOneRow(const Table& table);

} // namespace impulselab
