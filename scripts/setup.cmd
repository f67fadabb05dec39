@echo off
rem Finds a Python that is new enough, and hands over to setup_env.py.
setlocal
set "check=import sys; sys.exit(sys.version_info < (3, 11))"
set "launcher="
python -c "%check%" >nul 2>nul && set "launcher=python"
py -3 -c "%check%" >nul 2>nul && set "launcher=py -3"
if not defined launcher (
    echo Table Companion needs Python 3.11 or newer: https://www.python.org/downloads/ 1>&2
    exit /b 1
)
%launcher% "%~dp0setup_env.py" %*
exit /b %errorlevel%
