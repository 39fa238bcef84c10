# CPack runs this on the installed tree before packing it, for what Debian wants otherwise than other systems.
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
set(doc "${share}/doc/kernelpad")

file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")

file(READ "${doc}/LICENSE" licence)
file(WRITE "${doc}/copyright" "${licence}
The program also contains other people's work. The notices and licences of
that are in /usr/share/doc/kernelpad/third-party/.
")

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${doc}/changelog" "kernelpad (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * See CHANGELOG.md.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")

file(CHMOD "${doc}/copyright" "${doc}/changelog" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
execute_process(COMMAND gzip -9n "${doc}/changelog" "${share}/man/man1/kernelpad.1" COMMAND_ERROR_IS_FATAL ANY)
