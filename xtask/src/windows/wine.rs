//! Links for rustc's MSVC target with MinGW's libraries, and runs the result under wine.

use crate::conda::LINUX;
use crate::project::{repository, shell, target_folder};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

const MINGW_LIBRARIES: &str = "/usr/x86_64-w64-mingw32/lib";
/// As default libraries, MinGW's are searched last, so that its `main` does not replace the program's.
const LINK: &str = "-lldmingw /alternatename:__image_base__=__ImageBase /ignore:4099 crt2.obj runtime.obj \
    /defaultlib:mingw32 /defaultlib:gcc /defaultlib:mingwex /defaultlib:vcruntime140";
const VCRUNTIME: &str =
    "LIBRARY vcruntime140.dll\nEXPORTS\n__CxxFrameHandler3\n_CxxThrowException\n";

pub struct Wine {
    folder: PathBuf,
    toolchain: PathBuf,
}

impl Wine {
    /// `toolchain` is a Linux one, for its lld.
    pub fn prepare(toolchain: &Path) -> Result<Self> {
        let wine = Self {
            folder: target_folder().join("wine"),
            toolchain: toolchain.to_owned(),
        };
        let (shell, complete) = (shell()?, wine.folder.join("complete"));
        if !complete.exists() {
            shell.remove_path(&wine.folder)?;
            shell.change_dir(shell.create_dir(wine.libraries())?);
            gather_libraries(&shell)?;
            wine.install_windows(&shell).or_else(|error| {
                eprintln!("{error:#}; trying once more");
                wine.install_windows(&shell)
            })?;
            let source = repository().join("xtask/src/windows/bcryptprimitives.c");
            let library = wine.system_folder().join("bcryptprimitives.dll");
            if !library.exists() {
                cmd!(
                    shell,
                    "x86_64-w64-mingw32-gcc -shared -O {source} -o {library}"
                )
                .run()?;
            }
            shell.write_file(complete, "")?;
        }
        // Without a server that lingers, each program would start Windows anew. This fails if one is running.
        wine.server(&shell, "--persistent=20")
            .ignore_status()
            .ignore_stdout()
            .ignore_stderr()
            .run()?;
        // Wine's services would otherwise inherit the first program's pipes, and keep them open.
        let boot = wine.command(&shell, "wineboot".as_ref());
        boot.ignore_stdout().ignore_stderr().run()?;
        Ok(wine)
    }

    /// Starts from an empty prefix, as wine never repairs one that is half made.
    fn install_windows(&self, shell: &Shell) -> Result<()> {
        shell.remove_path(self.prefix())?;
        let booted = self.command(shell, "wineboot".as_ref()).run();
        // The server outlives the boot: it still writes the registry, and would keep the next from starting.
        self.server(shell, "--wait").ignore_status().run()?;
        booted.context("wine could not set up Windows, which takes 700 MB of disk")
    }

    fn server<'a>(&self, shell: &'a Shell, option: &str) -> Cmd<'a> {
        cmd!(shell, "wineserver {option}")
            .quiet()
            .env("WINEPREFIX", self.prefix())
    }

    fn prefix(&self) -> PathBuf {
        self.folder.join("prefix")
    }

    fn libraries(&self) -> PathBuf {
        self.folder.join("libraries")
    }

    /// Windows finds programs and libraries here.
    pub fn system_folder(&self) -> PathBuf {
        self.prefix().join("drive_c/windows/system32")
    }

    pub fn linker(&self) -> PathBuf {
        (self.toolchain).join(format!("lib/rustlib/{LINUX}/bin/rust-lld"))
    }

    /// lld reads flags from the variable `LINK`, on Linux and under wine, so rustc needs none for it.
    pub fn linker_flags(&self) -> String {
        format!("\"/libpath:{}\" {LINK}", self.libraries().display())
    }

    pub fn command<'a>(&self, shell: &'a Shell, program: &Path) -> Cmd<'a> {
        // At a random address, wine's heap now and then covers a page that Windows needs, and the start fails.
        cmd!(shell, "setarch --addr-no-randomize wine {program}")
            .quiet()
            .env("WINEPREFIX", self.prefix())
            .env("WINEDEBUG", "-all")
            // Wine would offer to download .NET and a browser, and add entries to the user's menus.
            .env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=")
            .env_remove("DISPLAY")
    }
}

/// Fills the current folder with libraries, under the names that the MSVC target asks for.
fn gather_libraries(shell: &Shell) -> Result<()> {
    let folder = shell.current_dir();
    let mut archives =
        (shell.read_dir(MINGW_LIBRARIES)).context("install wine and gcc-mingw-w64-x86-64-win32")?;
    archives.push(
        cmd!(shell, "x86_64-w64-mingw32-gcc -print-libgcc-file-name")
            .read()?
            .into(),
    );
    for archive in archives {
        let name = archive.file_name().unwrap_or_default().to_string_lossy();
        if let Some(name) = name
            .strip_prefix("lib")
            .and_then(|it| it.strip_suffix(".a"))
        {
            std::os::unix::fs::symlink(&archive, folder.join(format!("{name}.lib")))?;
        }
    }
    shell.copy_file(format!("{MINGW_LIBRARIES}/crt2.o"), "crt2.obj")?;
    let runtime = repository().join("xtask/src/windows/runtime.s");
    cmd!(shell, "x86_64-w64-mingw32-gcc -c {runtime} -o runtime.obj").run()?;
    shell.write_file("vcruntime140.def", VCRUNTIME)?;
    Ok(cmd!(
        shell,
        "x86_64-w64-mingw32-dlltool -d vcruntime140.def -l vcruntime140.lib"
    )
    .run()?)
}
