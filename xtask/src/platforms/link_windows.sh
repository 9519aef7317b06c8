#!/bin/sh
# Links for an MSVC target with no Microsoft SDK, on the MinGW start-up code and import libraries beside this script.
# rustc puts rust-lld on PATH.
here=${0%/*}
case " $* " in
*" /DLL "*) start=dllcrt2.obj ;;
*) start=crt2.obj ;;
esac
# Rust's objects name `_fltused` and the table of C++'s type_info, but read neither, so any address will do.
exec rust-lld -flavor link -lldmingw "$@" "/libpath:$here" "$here/$start" "$here"/*.lib \
  /alternatename:__image_base__=__ImageBase /alternatename:_DllMainCRTStartup=DllMainCRTStartup \
  /alternatename:_fltused=__ImageBase '/alternatename:??_7type_info@@6B@=__ImageBase'
