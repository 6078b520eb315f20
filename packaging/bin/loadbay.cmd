@echo off
rem Runs Loadbay on Windows, with the Java of JAVA_HOME or else the one on the PATH.
setlocal
set "LIB=%~dp0..\lib"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"

rem Java refuses an option of 25 if it is older.
"%JAVA%" -XX:AOTMode=off -version >nul 2>nul
if errorlevel 1 (
  echo This archive of Loadbay needs Java 25 or later. Set JAVA_HOME to its folder. 1>&2
  exit /b 1
)

rem Loadbay prints UTF-8.
chcp 65001 >nul 2>nul
"%JAVA%" "@%LIB%\options" %LOADBAY_JAVA_OPTIONS% -cp "%LIB%\commands.jar;%LIB%\server.jar" dev.loadbay.app.Main %*
exit /b %errorlevel%
