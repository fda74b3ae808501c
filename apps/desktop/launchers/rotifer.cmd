@echo off
rem The command of the packaged app, which uses its own binary as Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Rotifer Workbench.exe" "%~dp0..\app.asar.unpacked\out\main\rotifer.js" %*
