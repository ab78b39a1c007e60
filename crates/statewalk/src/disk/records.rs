//! Files of records that have one width, between a header and the CRC-32 of all before it.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

pub(super) const BUFFER_BYTES: usize = 32 << 10;

fn damaged(how: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("a file is damaged: {how}"))
}

pub(super) struct Writer {
    file: File,
    buffer: Vec<u8>,
    sum: crc32fast::Hasher,
}

impl Writer {
    pub fn new(file: File, header: &str) -> Self {
        Self { file, buffer: header.into(), sum: crc32fast::Hasher::new() }
    }

    #[inline]
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sum.update(&self.buffer);
        self.file.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<File> {
        self.flush()?;
        self.file.write_all(&self.sum.finalize().to_le_bytes())?;
        self.file.rewind()?;
        Ok(self.file)
    }
}

pub(super) struct Reader {
    file: File,
    width: usize,
    /// The bytes of records that are still in the file.
    unread: u64,
    buffer: Vec<u8>,
    /// Where the current record begins.
    at: usize,
    sum: crc32fast::Hasher,
}

impl Reader {
    /// Stands at the first record.
    pub fn new(mut file: File, header: &str, width: usize) -> io::Result<Self> {
        let unread = file.metadata()?.len().checked_sub(header.len() as u64 + 4);
        let unread = unread
            .filter(|unread| unread % width as u64 == 0)
            .ok_or_else(|| damaged("it is cut short"))?;
        let (mut buffer, mut sum) = (vec![0; header.len()], crc32fast::Hasher::new());
        file.read_exact(&mut buffer)?;
        sum.update(&buffer);
        let mut reader = Self { file, width, unread, buffer, at: 0, sum };
        reader.refill()?;
        Ok(reader)
    }

    #[inline]
    pub fn current(&self) -> Option<&[u8]> {
        self.buffer.get(self.at..self.at + self.width)
    }

    #[inline]
    pub fn advance(&mut self) -> io::Result<()> {
        self.at += self.width;
        if self.at == self.buffer.len() { self.refill() } else { Ok(()) }
    }

    fn refill(&mut self) -> io::Result<()> {
        let length = self.unread.min(BUFFER_BYTES.next_multiple_of(self.width) as u64);
        self.buffer.resize(length as usize, 0);
        self.file.read_exact(&mut self.buffer)?;
        self.sum.update(&self.buffer);
        self.unread -= length;
        self.at = 0;
        if self.unread == 0
            && (length > 0 || self.file.stream_position()? < self.file.metadata()?.len())
        {
            let mut stated = [0; 4];
            self.file.read_exact(&mut stated)?;
            if stated != self.sum.clone().finalize().to_le_bytes() {
                return Err(damaged("its checksum is wrong"));
            }
        }
        Ok(())
    }
}
