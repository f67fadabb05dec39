@echo off
rem The same as scripts/test, for Windows.
call "%~dp0setup.cmd" test %*
exit /b %errorlevel%
