; Installs for the current user, with no administrator's password. If WebView2
; is missing, the app itself offers to fetch it.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

Name "Deskhand"
OutFile "deskhand-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Deskhand"
VIProductVersion "{{.Number}}.0"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Deskhand"
!define MUI_ICON "icon.ico"
!define MUI_UNICON "icon.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\deskhand.exe"
!include "MUI2.nsh"
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"
!insertmacro MUI_LANGUAGE "SimpChinese"

VIAddVersionKey /LANG=0 "ProductName" "Deskhand"
VIAddVersionKey /LANG=0 "FileDescription" "Deskhand installer"
VIAddVersionKey /LANG=0 "FileVersion" "{{.Version}}"
VIAddVersionKey /LANG=0 "LegalCopyright" "MIT licence"

Section
  SetOutPath "$INSTDIR"
  File "windows\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Deskhand.lnk" "$INSTDIR\deskhand.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "Deskhand"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "{{.Version}}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\deskhand.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
SectionEnd

; Chats and keys stay. "Erase everything" in the app removes those.
Section "Uninstall"
  Delete "$SMPROGRAMS\Deskhand.lnk"
  Delete "$INSTDIR\deskhand.exe"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
