//! Turns a file of NDJSON into one of Parquet.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use parquet::basic::Compression;
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::parser::parse_message_type;
use serde_json::Value;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use crate::telemetry::event::Shape;

const ROWS_IN_A_GROUP: usize = 10_000;

pub fn convert(ndjson: &Path, parquet: &Path, columns: &[(&str, Shape)]) -> Result<()> {
    let fields: Vec<_> = columns.iter().map(|&(name, shape)| field(name, shape)).collect();
    let schema = parse_message_type(&format!("message record {{ {} }}", fields.join(" ")))?;
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut writer =
        SerializedFileWriter::new(File::create(parquet)?, Arc::new(schema), Arc::new(properties))?;

    let mut lines = BufReader::new(File::open(ndjson)?).lines().peekable();
    while lines.peek().is_some() {
        let rows = lines.by_ref().take(ROWS_IN_A_GROUP).map(|line| Ok(serde_json::from_str(&line?)?));
        let rows: Vec<Value> = rows.collect::<Result<_>>()?;
        let mut group = writer.next_row_group()?;
        for &(name, shape) in columns {
            let column = group.next_column()?.context("the schema is short of a column")?;
            write(column, shape, rows.iter().map(|row| &row[name]))?;
        }
        group.close()?;
    }
    writer.close()?;
    Ok(())
}

fn field(name: &str, shape: Shape) -> String {
    let (physical, logical) = match shape {
        Shape::Whole => ("INT64", ""),
        Shape::Real => ("DOUBLE", ""),
        Shape::Truth => ("BOOLEAN", ""),
        Shape::Text => ("BYTE_ARRAY", "(STRING)"),
        Shape::Json => ("BYTE_ARRAY", "(JSON)"),
        Shape::Moment => ("INT64", "(TIMESTAMP(MILLIS, false))"),
    };
    format!("OPTIONAL {physical} {name} {logical};")
}

fn write<'a>(
    column: SerializedColumnWriter,
    shape: Shape,
    cells: impl Iterator<Item = &'a Value>,
) -> Result<()> {
    match shape {
        Shape::Whole => write_as::<Int64Type>(column, cells.map(Value::as_i64)),
        Shape::Real => write_as::<DoubleType>(column, cells.map(Value::as_f64)),
        Shape::Truth => write_as::<BoolType>(column, cells.map(Value::as_bool)),
        Shape::Text => {
            write_as::<ByteArrayType>(column, cells.map(|cell| cell.as_str().map(ByteArray::from)))
        }
        Shape::Json => {
            write_as::<ByteArrayType>(column, cells.map(|cell| Some(cell.to_string().into_bytes().into())))
        }
        Shape::Moment => write_as::<Int64Type>(column, cells.map(millis)),
    }
}

fn millis(timestamp: &Value) -> Option<i64> {
    let moment = OffsetDateTime::parse(timestamp.as_str()?, &Rfc3339).ok()?;
    (moment.unix_timestamp_nanos() / 1_000_000).try_into().ok()
}

fn write_as<T: DataType>(
    mut column: SerializedColumnWriter,
    cells: impl Iterator<Item = Option<T::T>>,
) -> Result<()> {
    let cells: Vec<_> = cells.collect();
    let defined: Vec<i16> = cells.iter().map(|cell| cell.is_some().into()).collect();
    let values: Vec<_> = cells.into_iter().flatten().collect();
    column.typed::<T>().write_batch(&values, Some(&defined), None)?;
    Ok(column.close()?)
}
