@echo off
rem The same as scripts/package, for Windows.
call "%~dp0setup.cmd" package %*
exit /b %errorlevel%
