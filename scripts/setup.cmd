@echo off
rem Finds a Python that the libraries have wheels for, and hands over to setup_env.py.
rem On an ARM computer too it must be the one for x64, which Windows emulates.
setlocal
set "check=import sys, sysconfig; sys.exit(not ((3, 11) <= sys.version_info < (3, 15) and sysconfig.get_platform() == 'win-amd64'))"
set "launcher="
python -c "%check%" >nul 2>nul && set "launcher=python"
for %%v in (3.11 3.12 3.13 3.14) do (
    py -%%v -c "%check%" >nul 2>nul && set "launcher=py -%%v"
)
if not defined launcher (
    echo Table Companion needs Python 3.11 to 3.14, 64-bit, for x64: https://www.python.org/downloads/ 1>&2
    exit /b 1
)
%launcher% "%~dp0setup_env.py" %*
exit /b %errorlevel%
