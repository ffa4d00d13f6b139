use super::*;
use std::fs::Permissions;
use std::io::Write;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, chown, symlink};
use std::{process::Command, thread};
use tempfile::{TempDir, tempdir};

const NOBODY: u32 = 65534;

fn put(path: &Path, text: &str) -> io::Result<()> {
    replace(path, |mut file| file.write_all(text.as_bytes()))
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn names(folder: &TempDir) -> Vec<OsString> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect()
}

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

fn earlier_file() -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a");
    fs::write(&path, "earlier").unwrap();
    (folder, path)
}

#[test]
fn a_failure_leaves_the_folder_as_it_was() {
    let (folder, path) = earlier_file();
    for target in [&path, &folder.path().join("new")] {
        let outcome = replace(target, |mut file| {
            file.write_all(b"half")?;
            assert_eq!(text(&path), "earlier");
            Err(ErrorKind::StorageFull.into())
        });
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::StorageFull);
        assert_eq!((text(&path), names(&folder)), ("earlier".into(), vec!["a".into()]));
    }
}

#[test]
fn a_failed_rename_leaves_no_litter() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a");
    assert_eq!(replace(&path, |_| fs::create_dir(&path)).unwrap_err().kind(), ErrorKind::IsADirectory);
    assert_eq!(names(&folder), ["a"]);
}

#[test]
fn who_may_use_the_file_stays_the_same() {
    let access = |path: &Path| {
        let metadata = fs::metadata(path).unwrap();
        (metadata.mode(), metadata.uid(), metadata.gid(), xattr::get(path, "user.origin").ok())
    };
    for mode in [0o600, 0o666, 0o750] {
        let (folder, path) = earlier_file();
        set_mode(&path, mode);
        // Only root may do the first, and only some file systems the second.
        chown(&path, Some(NOBODY), Some(NOBODY)).ok();
        xattr::set(&path, "user.origin", b"survey").ok();
        let before = access(&path);
        put(&path, "new").unwrap();
        assert_eq!((text(&path), access(&path), names(&folder)), ("new".into(), before, vec!["a".into()]));
    }
}

#[test]
fn a_new_file_has_the_usual_mode_and_may_have_the_longest_name() {
    let (folder, usual) = earlier_file();
    let path = folder.path().join("n".repeat(255));
    put(&path, "first").unwrap();
    assert_eq!(fs::metadata(&path).unwrap().mode(), fs::metadata(usual).unwrap().mode());
    put(&path, "second").unwrap();
    assert_eq!(text(&path), "second");
}

#[test]
fn a_file_or_a_folder_that_is_read_only_is_refused() {
    for (file_mode, folder_mode, cause) in [(0o444, 0o777, "denied"), (0o666, 0o555, "cannot put a new file")] {
        let (folder, path) = earlier_file();
        set_mode(&path, file_mode);
        set_mode(folder.path(), folder_mode);
        let as_a_user = || {
            // SAFETY: takes no memory. It ends root's rights over files for this thread alone.
            unsafe { libc::setfsuid(NOBODY) };
            put(&path, "new").unwrap_err()
        };
        let error = thread::scope(|scope| scope.spawn(as_a_user).join().unwrap());
        set_mode(folder.path(), 0o700);
        assert!(error.kind() == ErrorKind::PermissionDenied && error.to_string().contains(cause), "{error}");
        assert_eq!(text(&path), "earlier");
    }
}

#[test]
fn links_are_written_through_even_when_they_dangle() {
    let folder = tempdir().unwrap();
    let [outer, inner, target, circle] = ["outer", "sub/inner", "a", "circle"].map(|name| folder.path().join(name));
    fs::create_dir(folder.path().join("sub")).unwrap();
    symlink("sub/inner", &outer).unwrap();
    symlink("../a", &inner).unwrap();
    for content in ["first", "second"] {
        put(&outer, content).unwrap();
        assert_eq!((text(&target).as_str(), outer.is_symlink(), inner.is_symlink()), (content, true, true));
    }
    symlink("circle", &circle).unwrap();
    assert_eq!(put(&circle, "new").unwrap_err().raw_os_error(), Some(libc::ELOOP));
}

#[test]
fn pipes_and_devices_get_the_text_and_stay_what_they_are() {
    let folder = tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    thread::scope(|scope| {
        scope.spawn(|| put(&pipe, "new").unwrap());
        assert_eq!(text(&pipe), "new");
    });
    assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());

    let (reader, writer) = io::pipe().unwrap();
    put(format!("/dev/fd/{}", writer.as_raw_fd()).as_ref(), "new").unwrap();
    drop(writer);
    assert_eq!(io::read_to_string(reader).unwrap(), "new");

    put("/dev/null".as_ref(), "new").unwrap();
    assert_eq!(put("/dev/full".as_ref(), "new").unwrap_err().kind(), ErrorKind::StorageFull);
}

#[test]
fn output_that_was_redirected_to_a_file_is_added_to() {
    let (_folder, path) = earlier_file();
    let mut output = File::options().append(true).open(&path).unwrap();
    put(format!("/dev/fd/{}", output.as_raw_fd()).as_ref(), ", new").unwrap();
    output.write_all(b", later").unwrap();
    assert_eq!(text(&path), "earlier, new, later");
}
