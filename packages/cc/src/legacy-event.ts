export { Event } from '@copra/core';
