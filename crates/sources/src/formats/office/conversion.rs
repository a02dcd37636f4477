//! The files of Office before 2007, which LibreOffice turns into today's.

use std::ffi::OsString;
use std::fs;
use std::io::{Cursor, Read};

use cfb::CompoundFile;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::error::Cause;
use crate::formats::package::Package;
use crate::meter::Meter;
use crate::programs::LIBREOFFICE;

/// A file's macros are not run, and the pictures that it links to are not fetched.
const SETTINGS: &str = r#"<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
</item></oor:items>"#;

const URL_SIGNS: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'#').add(b'?');

const WORD: &str = "WordDocument";

/// The extensions of an old file and of what it becomes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Conversion(&'static str, &'static str);

pub(crate) const TEXT: Conversion = Conversion("doc", "docx");
pub(crate) const WORKBOOK: Conversion = Conversion("xls", "xlsx");
const SLIDES: Conversion = Conversion("ppt", "pptx");

pub(crate) fn of(file: &CompoundFile<Cursor<&[u8]>>) -> Option<Conversion> {
    let streams = [(WORD, TEXT), ("Workbook", WORKBOOK), ("Book", WORKBOOK), ("PowerPoint Document", SLIDES)];
    streams.into_iter().find(|(stream, _)| file.exists(stream)).map(|(_, conversion)| conversion)
}

/// Whether a Word document has the flag `fEncrypted` ([MS-DOC] 2.5.2).
pub(crate) fn is_locked(file: &mut CompoundFile<Cursor<&[u8]>>) -> bool {
    let mut head = [0; 12];
    file.open_stream(WORD).and_then(|mut stream| stream.read_exact(&mut head)).is_ok() && head[11] & 1 == 1
}

pub(crate) fn convert(bytes: &[u8], Conversion(old, new): Conversion) -> Result<Vec<u8>, Cause> {
    let folder = tempfile::tempdir()?;
    let (input, profile) = (folder.path().join("file").with_extension(old), folder.path().join("profile"));
    fs::write(&input, bytes)?;
    // With a profile of its own it leaves alone any LibreOffice that the user has open.
    fs::create_dir_all(profile.join("user"))?;
    fs::write(profile.join("user/registrymodifications.xcu"), SETTINGS)?;
    let profile = profile.to_string_lossy().replace('\\', "/");
    let profile =
        format!("-env:UserInstallation=file:///{}", utf8_percent_encode(profile.trim_start_matches('/'), URL_SIGNS));
    let mut arguments = Vec::from([&profile, "--headless", "--convert-to", new, "--outdir"].map(OsString::from));
    arguments.extend([folder.path().into(), input.clone().into()]);
    LIBREOFFICE.run(&arguments, Vec::new())?;

    let refusal = |_| LIBREOFFICE.failure("it could not open the file, which may be damaged or have a password");
    fs::read(input.with_extension(new)).map_err(refusal)
}

pub(crate) fn open(converted: Vec<u8>) -> Result<Package, Cause> {
    let meter = Meter::new(Default::default());
    Package::open(Box::new(meter.packed(Cursor::new(converted))), meter)
}
