import type { Image } from '../../../contracts/model.ts'

export const imageTypes: Image['mediaType'][] = ['image/png', 'image/jpeg', 'image/gif', 'image/webp']

export const sourceOf = ({ mediaType, data }: Image): string => `data:${mediaType};base64,${data}`

export function readImage(file: File): Promise<Image> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () =>
      resolve({ mediaType: file.type as Image['mediaType'], data: String(reader.result).split(',')[1] ?? '' })
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(file)
  })
}
