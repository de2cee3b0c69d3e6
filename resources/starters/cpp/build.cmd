@echo off
rem Builds engine.exe on Windows, where make is rarely installed. It takes g++ or clang++ if one is
rem on the PATH, and otherwise the compiler of Visual Studio.
setlocal
for %%c in (g++ clang++) do where /q %%c && (set "compiler=%%c" & goto gnu)
where /q cl && goto microsoft

set "vswhere=%ProgramFiles(x86)%\Microsoft Visual Studio\Installer\vswhere.exe"
if not exist "%vswhere%" goto missing
for /f "usebackq delims=" %%p in (`"%vswhere%" -latest -products * -property installationPath`) do set "studio=%%p"
call "%studio%\VC\Auxiliary\Build\vcvars64.bat" >nul || goto missing

:microsoft
rem protocol.cpp reads a large library, and is compiled only once.
set "flags=/nologo /std:c++20 /EHsc /utf-8 /Ilibraries"
if not exist protocol.obj (cl %flags% /c protocol.cpp || exit /b 1)
cl %flags% /O1 /W3 engine.cpp protocol.obj /Fe:engine.exe
exit /b

:gnu
if not exist protocol.o (%compiler% -std=c++20 -Ilibraries -c protocol.cpp || exit /b 1)
%compiler% -std=c++20 -O1 -g -Wall -Ilibraries engine.cpp protocol.o -o engine.exe
exit /b

:missing
echo No C++ compiler was found. Install MinGW-w64, LLVM or the Visual Studio Build Tools. 1>&2
exit /b 1
