# A script: cmake -DROOT=the/project -P CheckLayers.cmake
cmake_minimum_required(VERSION 3.25)

# Lowest first. A file may include only its own layer and those before it.
set(engine math laws trace collision
    dynamics/state dynamics/constraints dynamics/common dynamics/detection dynamics/game
    dynamics/exact dynamics/islands dynamics
    scene measurement playback cli)
set(workshop cases trials stages grading)
set(lessons text files model reading playing checking progress writing sharing)
set(video decoding vision tracking)
set(gui work theme text user widgets documents session canvas charts debugger bench workbench
    sandbox course workshop presenter export teaching app)

set(faults "")
set(allowed "")
foreach(part engine workshop lessons video gui)
    file(GLOB_RECURSE unplaced RELATIVE ${ROOT} ${ROOT}/${part}/*.cpp ${ROOT}/${part}/*.h)
    foreach(layer IN LISTS ${part})
        list(APPEND allowed ${part}/${layer})
        list(JOIN allowed "|" folders)
        set(files ${unplaced})
        list(FILTER files INCLUDE REGEX "^${part}/${layer}/")
        list(FILTER unplaced EXCLUDE REGEX "^${part}/${layer}/")
        foreach(file IN LISTS files)
            file(STRINGS ${ROOT}/${file} includes
                REGEX "^[ \t]*#[ \t]*include[ \t]*(\"|<(engine|workshop|lessons|video|gui|tests|\\.\\.?)/)")
            list(FILTER includes EXCLUDE REGEX "[\"<](${folders})/[A-Za-z0-9_/]+\\.h[\">]")
            foreach(include IN LISTS includes)
                string(APPEND faults "\n  ${file} may not have ${include}")
            endforeach()
        endforeach()
    endforeach()
    list(REMOVE_ITEM allowed engine/cli) # A program, on which nothing is built.
    foreach(file IN LISTS unplaced)
        string(APPEND faults "\n  ${file} is in no layer")
    endforeach()
endforeach()

if(faults)
    message(FATAL_ERROR "The layers are broken; docs/architecture.md lists them.${faults}")
endif()
