import { serve } from "./site";

const port = Number(process.env.PORT ?? 8000);
try {
  await serve(port);
  console.log(`The playground is at http://127.0.0.1:${port}/. Ctrl+C stops it.`);
} catch (error) {
  console.error(`Cannot serve on port ${process.env.PORT ?? port}; set PORT to another. ${String(error)}`);
  process.exitCode = 1;
}
