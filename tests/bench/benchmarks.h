#pragma once

/// Each prints a Markdown table, for the docs.
namespace impulselab::bench {

/// How far the engine is from textbook answers.
void accuracy();

/// The time and the AABB tests of each broad phase, in one step.
void broadPhases();

/// How quickly the window answers a step or a seek, and how much memory history takes.
void debugger();

/// What live charts cost, and what thinning keeps, after an hour of simulated time.
void charts();

/// How often the ball in a made-up film is found, and how long that takes.
void films();

/// How smoothly the window plays a crowd, and every page of the course.
void frames();

/// How long input has to wait while the window opens, edits and exports large things.
void stalls();

} // namespace impulselab::bench
