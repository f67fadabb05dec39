@echo off
rem The same as scripts/demo, for Windows.
call "%~dp0setup.cmd" demo %*
exit /b %errorlevel%
