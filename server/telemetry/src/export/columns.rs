//! Parquet files, written from rows of JSON and read back into them.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use engine::units::Time;
use parquet::basic::{Compression, ConvertedType, Type};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::record::{Field, Row};
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::ColumnDescriptor;
use serde_json::{Value, json};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use super::timestamp;
use crate::event::Shape;

/// A group is held in memory, and a battle's row takes over 10 KB there.
const ROWS_IN_A_GROUP: usize = 2000;

pub fn write_file(
    parquet: &Path,
    columns: &[(impl AsRef<str>, Shape)],
    rows: impl Iterator<Item = Result<Value>>,
) -> Result<()> {
    let fields: Vec<_> = columns.iter().map(|(name, shape)| field(name.as_ref(), *shape)).collect();
    let schema = parse_message_type(&format!("message record {{ {} }}", fields.join(" ")))?;
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut writer =
        SerializedFileWriter::new(File::create(parquet)?, Arc::new(schema), Arc::new(properties))?;

    let mut rows = rows.peekable();
    while rows.peek().is_some() {
        let rows: Vec<Value> = rows.by_ref().take(ROWS_IN_A_GROUP).collect::<Result<_>>()?;
        let mut group = writer.next_row_group()?;
        for (name, shape) in columns {
            let column = group.next_column()?.context("the schema is short of a column")?;
            write(column, *shape, rows.iter().map(|row| &row[name.as_ref()]))?;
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
        Shape::Moment => ("INT64", "(TIMESTAMP(MILLIS, true))"),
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

/// The columns that a file was written with, which may be an earlier build's.
pub fn read_columns(parquet: &Path) -> Result<Vec<(String, Shape)>> {
    let reader = SerializedFileReader::new(File::open(parquet)?)?;
    let columns = reader.metadata().file_metadata().schema_descr().columns().iter();
    columns.map(|column| Ok((column.name().to_owned(), shape_of(column)?))).collect()
}

/// Some of a file's columns, as [`write_file`] takes them.
pub fn read_rows(parquet: &Path, columns: &[(String, Shape)]) -> Result<impl Iterator<Item = Result<Value>>> {
    let reader = SerializedFileReader::new(File::open(parquet)?)?;
    let schema = reader.metadata().file_metadata().schema();
    let wanted =
        schema.get_fields().iter().filter(|field| columns.iter().any(|(name, _)| name == field.name()));
    let wanted = parquet::schema::types::Type::group_type_builder(schema.name())
        .with_fields(wanted.cloned().collect());
    let wanted = wanted.build()?;
    let object = |row: Row| -> Result<Value> {
        let cells = row.into_columns().into_iter().zip(columns.iter());
        cells.map(|((name, cell), (_, shape))| Ok((name, value_of(cell, *shape)?))).collect()
    };
    Ok(reader.into_iter().project(Some(wanted))?.map(move |row| object(row?)))
}

fn shape_of(column: &ColumnDescriptor) -> Result<Shape> {
    Ok(match (column.physical_type(), column.converted_type()) {
        (Type::INT64, ConvertedType::TIMESTAMP_MILLIS) => Shape::Moment,
        (Type::INT64, _) => Shape::Whole,
        (Type::DOUBLE, _) => Shape::Real,
        (Type::BOOLEAN, _) => Shape::Truth,
        (Type::BYTE_ARRAY, ConvertedType::JSON) => Shape::Json,
        (Type::BYTE_ARRAY, _) => Shape::Text,
        _ => bail!("no export wrote the column {}", column.name()),
    })
}

fn value_of(cell: Field, shape: Shape) -> Result<Value> {
    Ok(match (cell, shape) {
        (Field::Str(json), Shape::Json) => serde_json::from_str(&json)?,
        (Field::Str(text), _) => json!(text),
        (Field::TimestampMillis(millis), _) => json!(timestamp(Time(millis.cast_unsigned()))),
        (Field::Long(whole), _) => json!(whole),
        (Field::Double(real), _) => json!(real),
        (Field::Bool(truth), _) => json!(truth),
        (Field::Null, _) => Value::Null,
        (other, _) => bail!("no export wrote the cell {other}"),
    })
}
